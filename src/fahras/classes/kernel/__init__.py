"""The semantic kernel of Zaki, Mammass, Ennaji and Nicolas (2014): term graphs, descriptors and six classifiers."""
