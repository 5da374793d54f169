defmodule Shop.Cart do
  @moduledoc "A basket of items."
  alias Shop.Tax

  defstruct items: []

  # a remark
  @doc "The price of all items."
  @spec total(t, atom) :: integer
  def total(%__MODULE__{items: []}, _region), do: 0

  def total(cart, region) when is_atom(region) do
    Enum.reduce(cart.items, 41, &(&1.price + &2)) + fee() + Tax.rate(region)
  end

  defmacro limit, do: 50

  defp fee, do: 2
end
