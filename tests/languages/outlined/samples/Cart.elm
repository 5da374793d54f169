module Shop.Cart exposing (Cart, total)

import Shop.Tax as Tax


type alias Cart =
    { items : List Int }


type Region
    = Eu
    | Us


-- a remark
total : Cart -> Int
total cart =
    let
        sum =
            List.sum cart.items
    in
    sum + 41 + fee


fee : Int
fee =
    2
