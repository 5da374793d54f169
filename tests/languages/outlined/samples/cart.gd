class_name Cart
extends Node

signal paid(amount)

enum Region { EU, US }

const LIMIT = 50
@export var items: Array[int] = []

class Receipt:
	var text := "Total:  "

# a remark
func total() -> int:
	var sum := 41
	for price in items:
		sum += price
	return sum + _fee()

func _fee() -> int:
	return 2
