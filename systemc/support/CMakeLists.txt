ouro_library(support PUBLIC fmt::fmt Boost::headers)
