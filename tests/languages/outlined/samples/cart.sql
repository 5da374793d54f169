CREATE TYPE region AS ENUM ('eu', 'us');

CREATE TABLE shop.items (
  id integer PRIMARY KEY,
  price integer NOT NULL
);

CREATE INDEX items_by_price ON shop.items (price);

-- a remark
CREATE VIEW totals AS
SELECT sum(price) + 41 AS total FROM shop.items;

CREATE FUNCTION fee(count integer) RETURNS integer AS $$
  SELECT count * 2;
$$ LANGUAGE sql;

INSERT INTO shop.items VALUES (1, 5);
