"""Los datos del curso, los archivos del usuario y la escritura de cualquier archivo.

`leer` da cuatro pasos. `celdas` convierte el archivo en una `rejilla`; `bloque` encuentra en ella
la tabla; `conversion` da sus valores a cada columna, y `omisiones` dice qué quedó fuera.
"""
