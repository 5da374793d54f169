open Printf

type item = { price : int }

exception Empty

module Tax = struct
  let rate region = if region = "eu" then 20 else 0
end

let limit = 50

(* a remark *)
let total items =
  let add sum item = sum + item.price in
  List.fold_left add 41 items + Tax.rate "eu"

let () = printf "Total:  %d" (total [])
