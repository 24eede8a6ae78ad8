"""The default classifier: a linear model whose weights add up word by word."""
