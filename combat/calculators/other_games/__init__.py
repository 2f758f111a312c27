"""One shot under the rules of other games. Each game stands alone, and the tracker uses none of them."""
