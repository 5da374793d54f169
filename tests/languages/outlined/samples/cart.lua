local tax = require("shop.tax")

local Cart = {}
Cart.LIMIT = 50

local function fee(items)
  return #items * 2
end

-- a remark
function Cart:total(region)
  local sum = 41
  for _, item in ipairs(self.items) do
    sum = sum + item.price
  end
  return sum + fee(self.items) + tax.rate(region)
end

Cart.label = function(self)
  return [[Total:  ]] .. self:total("eu")
end

return Cart
