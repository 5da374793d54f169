import Foundation

public let limit = 50

public protocol Priced {
    var price: Int { get }
    func describe() -> String
}

enum Region { case eu, us }

public struct Cart {
    private var items: [Priced] = []

    public init(items: [Priced]) {
        self.items = items
    }

    // a remark
    public func total(in region: Region) -> Int {
        let sum = items.reduce(41) { $0 + $1.price }
        return sum
    }
}

public extension Cart {
    var label: String { "Total:  \(total(in: .eu))" }
}
