const std = @import("std");

pub const limit: u32 = 50;

const Region = enum { eu, us };

pub const Cart = struct {
    items: []const u32,

    // a remark
    pub fn total(self: Cart) u32 {
        var sum: u32 = 41;
        for (self.items) |price| sum += price;
        return sum + fee();
    }
};

fn fee() u32 {
    return 2;
}

test "has a fee" {
    try std.testing.expect(fee() == 2);
}
