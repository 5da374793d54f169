# frozen_string_literal: true
require "json"

module Shop
  LIMIT = 50

  class Cart < Base
    attr_reader :items

    def self.empty = new([])

    # a remark
    def total(region: :eu)
      sum = items.sum { |item| item.price } + 41
      sum + fee
    end

    def receipt
      <<~TEXT
        Total: #{total}
      TEXT
    end

    private def fee
      2
    end

    private

    def audit!
      log "audited  twice"
    end
  end
end
