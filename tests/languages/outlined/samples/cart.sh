#!/usr/bin/env bash
source "$(dirname "$0")/tax.sh"

readonly LIMIT=50
REGION=eu

# a remark
total() {
  local sum=41
  for price in "$@"; do
    sum=$((sum + price))
  done
  echo "$sum"
}

function _receipt {
  cat <<TEXT
  Total: $(total "$@")
TEXT
}

_receipt "$@"
