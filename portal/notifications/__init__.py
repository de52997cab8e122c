"""Carries notices to their readers on the site, by email and by Web Push, and installs the site.

`portal.accounts.notifications` explains how to declare and send a notice.
"""
