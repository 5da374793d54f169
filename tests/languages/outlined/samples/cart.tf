terraform {
  required_version = ">= 1.5"
}

variable "region" {
  type = string
}

locals {
  prefix = "shop-${var.region}"
}

# a remark
resource "aws_sqs_queue" "orders" {
  name          = "${local.prefix}-orders"
  delay_seconds = 41
  policy        = <<-TEXT
    {"Version": "1"}
  TEXT
}

data "aws_region" "current" {}

module "tax" {
  source = "./tax"
}

output "queue" {
  value = aws_sqs_queue.orders.url
}
