library(stats)

LIMIT <- 50

.fee = function(items) length(items) * 2

# a remark
total <- function(items, region = "eu") {
  price <- function(item) item$price
  sum(vapply(items, price, numeric(1))) + 41 + .fee(items)
}

print.cart <- function(x, ...) cat("Total:  ", total(x))
