"""El resolvedor lineal, del que salen todos los coeficientes de mínimos cuadrados.

Empieza por `resolver`, que llama a los demás en este orden: `base` (las columnas de C), `sumas`
(CᵀC y Cᵀy), `factorizacion` (la eliminación) y `solucion` o, si no hay una sola, `causas`.
"""
