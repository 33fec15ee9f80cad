"""La tabla de la regla de Ruffini."""

from fractions import Fraction
from itertools import accumulate

from numpy.typing import ArrayLike

from minicuadrados.ajuste.entradas import entero, numeros, vector
from minicuadrados.ajuste.limites import MAX_GRADO
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.pizarra.hoja import Aparte, Apunte, Hoja, Titulo, frase, rejilla
from minicuadrados.vista.pizarra.redondeo import (
    CIFRAS,
    CIFRAS_DE_CALCULADORA,
    Redondeo,
    orden,
    racional,
    son_cortos,
)


def tabla_ruffini(a: ArrayLike, t: float) -> Hoja:
    r"""La división sintética que evalúa en t el polinomio a₀ + a₁x + … (a₀ primero).

    >>> print(tabla_ruffini([5, -3, 2], 4).markdown().splitlines()[-1])
    El último número es el valor del polinomio: $P\left(4\right) = 25$.
    """
    coeficientes, punto = vector(a, "a"), numeros(t, "t").ravel()
    entero(len(coeficientes) - 1, "el grado de a", 0, MAX_GRADO)
    if len(punto) != 1:
        raise ErrorDeDatos(
            f"t debe ser un solo número y trae {len(punto)}: haz una tabla por valor."
        )
    # Los números, como se escribieron: 0.1 es 1/10 y −0.16666666666666666 es −1/6.
    dados = [*punto.tolist(), *coeficientes[::-1].tolist()]
    breves = [racional(v, ruido=1e-15) for v in dados]
    x, *arriba = breves if son_cortos(breves) else [Fraction(repr(v)) for v in dados]
    abajo = list(accumulate(arriba, lambda b, coeficiente: coeficiente + b * x))
    productos, valor = [b * x for b in abajo[:-1]], abajo[-1]
    # Si los términos se cancelan, cada cifra que se pierde al sumarlos hay que escribirla de más.
    mayor = max(abs(v * x**j) for fila in (arriba, abajo) for j, v in enumerate(fila[::-1]))
    perdidas = max(0, orden(mayor / abs(valor))) if valor else 0
    todos = [x, *arriba, *productos, *abajo]
    redondeo = Redondeo(CIFRAS + min(perdidas, CIFRAS_DE_CALCULADORA), son_cortos(todos))
    filas = [
        ["", *(f"a_{{{j}}}" for j in reversed(range(len(arriba))))],
        ["", *map(redondeo, arriba)],
        [f"x = {redondeo(x)}", r"\downarrow", *map(redondeo, productos)],
        ["", *map(redondeo, abajo)],
    ]
    resultado = (redondeo if redondeo.fracciones else Redondeo()).igual(valor)
    regla = "Baja el primer coeficiente; multiplica por {}, suma al siguiente y repite."
    final = "El último número es el valor del polinomio: {}."
    apuntes: list[Apunte] = [
        Titulo("Regla de Ruffini"),
        frase(regla + redondeo.aviso(*todos), "x"),
        Aparte(rejilla("r|" + "r" * len(arriba), filas, rayas=[3])),
        frase(final, rf"P\left({redondeo(x)}\right) {resultado}"),
    ]
    cuidado = frase(
        f"Cuidado: los términos se cancelan y el resultado tiene unas {perdidas} cifras "
        "correctas menos que los coeficientes, que a lo sumo traen 16."
    )
    return Hoja([*apuntes, cuidado] if perdidas > CIFRAS else apuntes)
