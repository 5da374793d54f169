-module(cart).
-export([total/1]).
-include("tax.hrl").

-define(LIMIT, 50).
-record(item, {price = 0}).
-type cents() :: integer().

%% a remark
-spec total([#item{}]) -> cents().
total([]) -> 41;
total([Item | Rest]) ->
    Item#item.price + total(Rest) + fee().

fee() -> 2.
