"""La edición web del curso: un sitio estático que se construye a partir de los cuadernos.

Se empieza a leer por `construir`. Lo que hay en `navegador/` corre en Pyodide, con NumPy y nada
más; el JavaScript de `tema/` solo conecta la página con ese código.
"""
