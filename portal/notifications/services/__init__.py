"""The way of a notice, from `NoticeKind.send` to its reader.

routing        decides who gets a notice, and by which channels
emails         sends the emails that are due
pushes         sends the push messages that are due, through `portal.notifications.webpush`
subscriptions  the browsers that take push messages
preferences    a user's channels and quiet hours
"""
