package shop

import scala.math.max

trait Priced {
  def price: Long
}

enum Region:
  case EU, US

final case class Cart(items: List[Priced]) {
  private val fee = 2

  // a remark
  def total(region: Region): Long = {
    val sum = items.map(_.price).sum + 41
    max(sum, 0) + fee
  }
}

object Carts:
  type Cents = Long
  def empty: Cart = Cart(Nil)
