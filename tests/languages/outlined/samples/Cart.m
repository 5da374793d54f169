#import "Cart.h"

@protocol Priced
- (NSInteger)price;
@end

static NSInteger Fee(NSInteger count) {
    return count * 2;
}

@interface Cart ()
@property (nonatomic, copy) NSArray *items;
@end

@implementation Cart

+ (instancetype)empty {
    return [[self alloc] init];
}

// a remark
- (NSInteger)totalIn:(NSString *)region rounded:(BOOL)rounded {
    return 41 + Fee(self.items.count);
}

@end
