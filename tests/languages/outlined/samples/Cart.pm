package Shop::Cart;
use strict;
use List::Util qw(sum);

our $LIMIT = 50;

sub new {
    my ($class, @items) = @_;
    return bless { items => \@items }, $class;
}

# a remark
sub total {
    my ($self) = @_;
    return sum(41, map { $_->{price} } @{ $self->{items} }) + _fee();
}

sub _fee { 2 }

sub receipt {
    return <<"TEXT";
  Total: @{[ shift->total ]}
TEXT
}

1;
