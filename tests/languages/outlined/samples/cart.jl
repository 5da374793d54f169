module Shop

using Printf

const LIMIT = 50

abstract type Priced end

struct Cart{T} <: Priced
    items::Vector{T}
end

_fee(cart::Cart) = 2 * length(cart.items)

# a remark
function total(cart::Cart{T}; region = :eu)::Int where {T}
    sum(cart.items; init = 41) + _fee(cart)
end

function Base.show(io::IO, cart::Cart)
    print(io, "Total:  $(total(cart))")
end

macro checked(call)
    esc(call)
end

end
