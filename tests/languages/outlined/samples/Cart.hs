{-# LANGUAGE LambdaCase #-}
module Shop.Cart (Cart (..), Priced (..), total) where

import Data.List (foldl')

data Cart = Cart {items :: [Int]}

newtype Cents = Cents Int

type Region = String

class Priced a where
  price :: a -> Int

instance Priced Cart where
  price = total

-- a remark
total :: Cart -> Int
total (Cart []) = 0
total cart = foldl' (+) 41 (items cart) + fee
  where
    unused = 1

fee :: Int
fee = 2
