// Nothing, as under three.js's default of no tone mapping. The View panel has Lambent's own.
