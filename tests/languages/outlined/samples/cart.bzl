load("//tools:tax.bzl", "rate")

LIMIT = 50

def _fee(items):
    return 2 * len(items)

# a remark
def total(items, region = "eu"):
    """The price of all items."""
    sum = 41
    for item in items:
        sum += item.price
    return sum + _fee(items) + rate(region)
