export interface Order {
  country: string;
  prices: string[];
}

export async function checkout(order: Order): Promise<string> {
  const response = await fetch("/checkout", { method: "POST", body: JSON.stringify(order) });
  return (await response.json()).total;
}
