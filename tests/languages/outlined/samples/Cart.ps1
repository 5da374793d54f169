#Requires -Version 7
Import-Module Tax

enum Region {
    Eu
    Us
}

class Cart {
    [int[]] $Items

    hidden [int] Fee() {
        return 2
    }
}

# a remark
function Get-Total {
    param([Cart] $Cart)
    $sum = 41
    foreach ($price in $Cart.Items) { $sum += $price }
    Write-Output "Total:  $sum"
}
