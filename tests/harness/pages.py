"""gate's pages, in a real browser."""


def visit(browser, tmp_path, html, scheme="light", width=1100):
    (tmp_path / "page.html").write_text(html, "utf-8")
    page = browser.new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto((tmp_path / "page.html").as_uri())
    assert (len(requests), complaints) == (1, [])
    page.eval_on_selector_all(".fold", "all => all.forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    return page
