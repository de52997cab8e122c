from tests.portal.security import rules

PAGES = {rules.STAFF_ONLY: "POST /staff/house-club/"}
API = {rules.ANYONE: "GET house-club/", rules.STAFF_ONLY: "PUT house-club/"}
