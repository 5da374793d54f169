// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Tax} from "./Tax.sol";

interface Priced {
    function price() external view returns (uint256);
}

contract Cart {
    struct Item { uint256 price; }
    event Paid(address buyer);
    error Empty();

    uint256 public limit = 50;
    Item[] private items;

    modifier filled() {
        if (items.length == 0) revert Empty();
        _;
    }

    constructor() {}

    // a remark
    function total() public view filled returns (uint256) {
        return items[0].price + 41 + fee();
    }

    function fee() private pure returns (uint256) { return 2; }
}
