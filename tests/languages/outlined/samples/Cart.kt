package shop

import kotlin.math.max

const val LIMIT = 50

typealias Cents = Long

interface Priced {
    fun price(): Cents
}

enum class Region { EU, US }

data class Cart(val items: List<Priced>) {
    private val fee = 2

    // a remark
    @Throws(IllegalStateException::class)
    fun total(region: Region): Cents {
        val sum = items.sumOf { it.price() } + 41
        fun rounded() = max(sum, 0)
        return rounded() + fee
    }

    companion object {
        fun empty() = Cart(emptyList())
    }
}

internal fun Cart.label(): String = "Total:  ${total(Region.EU)}"
