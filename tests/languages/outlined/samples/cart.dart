import 'dart:math';

const limit = 50;

enum Region { eu, us }

mixin Priced {
  int get price;
}

class Cart {
  final List<Priced> items;
  int _fee = 2;

  Cart(this.items);
  factory Cart.empty() => Cart([]);

  // a remark
  @override
  int total(Region region) {
    final sum = items.fold(41, (a, b) => a + b.price);
    return max(sum, 0) + _fee;
  }

  bool get isEmpty => items.isEmpty;
}

String _label(Cart cart) => 'Total:  ${cart.total(Region.eu)}';
