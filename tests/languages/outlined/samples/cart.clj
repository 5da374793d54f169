(ns shop.cart
  (:require [clojure.string :as str]))

(def ^:private limit 50)

(defprotocol Priced
  (price [item]))

(defrecord Item [cents])

(defn- fee [items] (* 2 (count items)))

;; a remark
(defn total
  "The price of all items."
  [items]
  (+ (reduce + 41 (map price items)) (fee items)))

(defmacro with-cart [& body] `(do ~@body))
