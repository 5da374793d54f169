import { checkout, type Order } from "@/api";
import { euros } from "@/money";

export async function summary(order: Order): Promise<string> {
  return `${order.prices.length} books: ${euros(await checkout(order))}`;
}
