from playwright.sync_api import expect

from tests.support.site import PASSWORD

DEVICE = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def authenticator(page):
    """Gives the page Chromium's virtual one, and returns a way to command it."""
    chromium = page.context.new_cdp_session(page)
    chromium.send("WebAuthn.enable")
    which = chromium.send("WebAuthn.addVirtualAuthenticator", {"options": DEVICE})
    return lambda command, **more: chromium.send(f"WebAuthn.{command}", which | more)


def tap(page, name):
    page.get_by_role("button", name=name).click()


def test_passkeys_keep_a_guest_and_guard_the_admin(site, open_page):
    named = site.url.replace("127.0.0.1", "localhost")
    phone = open_page(site, f"{named}/daily/elevens/")
    on_phone = authenticator(phone)
    tap(phone, "Start")
    expect(phone.locator("[data-table]")).to_have_attribute("data-status", "playing")
    phone.goto(f"{named}/accounts/")
    name = phone.locator("h1").inner_text()
    on_phone("setUserVerified", isUserVerified=False)
    tap(phone, "Keep your streak")
    expect(phone.get_by_role("alert")).to_contain_text("No passkey was used")
    on_phone("setUserVerified", isUserVerified=True)
    tap(phone, "Keep your streak")
    expect(phone.get_by_text("Your results are safe")).to_be_visible()
    phone.get_by_role("link", name="Your passkeys").click()
    tap(phone, "Add a passkey")
    expect(phone.get_by_role("alert")).to_contain_text("already has your passkey")
    tap(phone, "Remove")
    tap(phone, "Yes, remove")
    expect(phone.get_by_text("your only way in")).to_be_visible()

    laptop = open_page(site, "/accounts/login/", phone=False)
    expect(laptop.get_by_text("Use a passkey")).to_be_hidden()
    on_laptop = authenticator(laptop)
    on_laptop("addCredential", credential=on_phone("getCredentials")["credentials"][0])
    laptop.goto(f"{named}/accounts/login/")
    tap(laptop, "Use a passkey")
    expect(laptop.locator("h1")).to_have_text(name)

    def open_admin_by_password():
        laptop.context.clear_cookies()
        laptop.goto(f"{named}/admin/")
        laptop.fill("[name=username]", "Boss")
        laptop.fill("[name=password]", PASSWORD)
        tap(laptop, "Log in")

    site.make_admin()
    on_laptop("clearCredentials")
    open_admin_by_password()
    laptop.wait_for_url("**/admin/")
    laptop.goto(f"{named}/accounts/passkeys/")
    tap(laptop, "Add a passkey")
    expect(laptop.get_by_text("Your passkey is added")).to_be_visible()
    open_admin_by_password()
    expect(laptop.get_by_text("A password is not enough")).to_be_visible()
    tap(laptop, "Use a passkey")
    laptop.wait_for_url(f"{named}/admin/")
    laptop.context.clear_cookies()
    laptop.reload()
    tap(laptop, "Use a passkey")
    laptop.wait_for_url(f"{named}/admin/")
