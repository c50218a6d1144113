"""Opens the HTML report in headless Chromium."""

import shutil
import unittest

import runs
from playwright.sync_api import expect, sync_playwright

FLAGS = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        chromium = shutil.which("chromium") or "chromium"
        cls.browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS.split())
        cls.addClassCleanup(cls.browser.close)

    def open(self, run, **options):
        """Opens the page, and notes its requests and whatever the browser complains of."""
        page = self.browser.new_page(**options)
        self.addCleanup(page.close)
        self.complaints, self.requests = [], []
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(error.message))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(run.html.as_uri())
        return page

    def test_every_page_stands_alone_and_leads_with_its_verdict(self):
        for run in runs.all_runs():
            with self.subTest(run.name):
                page = self.open(run, viewport={"width": 400, "height": 800})
                expect(page.locator(".verdict")).to_have_text(run.report["verdict"].upper())
                expect(page.locator(".verdict")).to_be_in_viewport()
                expect(page.locator(".card")).to_have_count(len(run.report["findings"]))
                self.assertEqual(page.evaluate("document.documentElement.scrollWidth"), 400)
                self.assertEqual((self.complaints, self.requests), ([], [run.html.as_uri()]))

    def test_the_filter(self):
        page = self.open(runs.failing())
        cards, rules = page.locator(".card:visible"), page.locator(".rules .item:visible")
        everything = cards.count()
        self.assertGreater(everything, 1)
        page.get_by_label("Filter").fill("MSG.NUMBER.VALUE")
        expect(cards.locator(".rule")).to_have_text(["msg.number.value"])
        page.get_by_label("Filter").fill("no such thing")
        expect(page.locator(".item:visible")).to_have_count(0)
        expect(page.locator("output")).to_contain_text("0 of")
        page.get_by_label("Filter").fill("")
        expect(cards).to_have_count(everything)
        page.get_by_label("Result").select_option("right")
        expect(cards).to_have_count(0)
        self.assertEqual(set(rules.locator(".badge").all_inner_texts()), {"right"})

    def test_a_link_opens_its_finding(self):
        page = self.open(runs.known())
        expect(page.locator("#finding-1 .answers")).to_be_hidden()
        page.locator("a[href='#finding-1']:visible").first.click()
        expect(page.locator("#finding-1 .answers")).to_be_visible()

    def test_the_grid_links_each_loss_to_its_findings(self):
        cells = self.open(runs.interop()).locator(".grid td")
        pairs = runs.interop().report["interop"]["pairs"]
        expect(cells).to_have_class(["failed" if pair["lost"] else "right" for pair in pairs])
        expect(cells.locator("a")).to_have_text([str(i + 1) for p in pairs for i in p["findings"]])
        self.assertEqual([pair["lost"] > 0 for pair in pairs], [False, True, True, True])

    def test_reads_without_script(self):
        page = self.open(runs.failing(), java_script_enabled=False)
        expect(page.locator("#filter")).to_be_hidden()
        expect(page.locator("#finding-1 .expected mark").first).to_be_visible()

    def test_follows_the_colour_scheme(self):
        for scheme, colour in (("light", "rgb(255, 255, 255)"), ("dark", "rgb(18, 21, 26)")):
            page = self.open(runs.passing(), color_scheme=scheme)
            expect(page.locator("body")).to_have_css("background-color", colour)

    def test_hostile_text_makes_no_element_and_runs_no_script(self):
        for run in runs.hostile_runs():
            with self.subTest(run.name):
                # Without the policy, so that it is the escaping that is tested.
                page = self.open(run, bypass_csp=True)
                expect(page.locator("evil, img, [onerror]")).to_have_count(0)
                expect(page.locator("script")).to_have_count(1)
                expect(page.locator("main")).to_contain_text("</script></pre><evil><img")
                self.assertIsNone(page.evaluate("window.evil"))

    def test_the_policy_stops_any_other_script(self):
        inject = """() => {
          const script = document.createElement("script");
          script.textContent = "window.injected = true";
          document.body.append(script);
          return window.injected ?? false;
        }"""
        self.assertTrue(self.open(runs.passing(), bypass_csp=True).evaluate(inject))
        self.assertFalse(self.open(runs.passing()).evaluate(inject))


if __name__ == "__main__":
    unittest.main()
