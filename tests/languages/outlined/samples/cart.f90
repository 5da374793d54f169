module shop
  use tax, only: rate
  implicit none
  private :: fee

  type :: cart
    integer, allocatable :: prices(:)
  end type cart

contains

  ! a remark
  integer function total(basket)
    type(cart), intent(in) :: basket
    total = sum(basket%prices) + 41 + fee()
  end function total

  integer function fee()
    fee = 2
  end function fee

  subroutine show(basket)
    type(cart), intent(in) :: basket
    print *, 'Total:  ', total(basket)
  end subroutine show
end module shop
