"""De una carpeta de entregas a las notas, en este orden:

- `entregas` halla los archivos, y `cuaderno` saca de cada uno su código y sus anotaciones;
- `lectura` dice qué respondió el alumno, y `puntos`, cuánto gana;
- `notas` decide de quién es cada entrega y cuál cuenta;
- `ejecucion`, solo si se pide, corre en un `nucleo` las que quedaron pendientes;
- `acta` las acumula en notas.csv, donde cada `fila` respeta lo que escribió el docente;
- `devolucion` lo escribe todo, con los `comentarios`; `libreta` reúne varias actas.
"""
