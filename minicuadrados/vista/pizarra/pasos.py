"""Los seis pasos de la pizarra: cada uno convierte las cuentas en frases y fórmulas."""

from fractions import Fraction
from itertools import chain

from minicuadrados.vista.pizarra import hoja
from minicuadrados.vista.pizarra.cuentas import Calculo, Monomio, cuarta_cifra
from minicuadrados.vista.pizarra.hoja import ANCHO_DE_HOJA, Aparte, Apunte, ancho, frase, renglones
from minicuadrados.vista.pizarra.redondeo import (
    CIFRAS,
    CIFRAS_DE_CALCULADORA,
    Redondeo,
    alineados,
    orden,
    son_cortos,
)


def seis_pasos(c: Calculo) -> dict[str, list[Apunte]]:
    return {
        "sumas": _sumas(c),
        "ecuaciones": _ecuaciones(c),
        "eliminacion": _eliminacion(c),
        "polinomio": _polinomio(c),
        "residuos": _residuos(c),
        "calidad": _calidad(c),
    }


def _simbolo(c: Calculo, monomio: Monomio, i: str = "i") -> str:
    """x_i^2 y_i para (2, 1); con varios predictores, x_{1i} x_{2i}."""
    m = len(monomio) - 1
    letras = [(c.letras[0], f"{j + 1 if m > 1 else ''}{i}") for j in range(m)] + [(c.letras[1], i)]
    return " ".join(
        letra + f"_{{{sub}}}" * bool(sub) + f"^{{{e}}}" * (e > 1)
        for (letra, sub), e in zip(letras, monomio, strict=True)
        if e
    )


def _sumas(c: Calculo) -> list[Apunte]:
    de_B = [m for fila in c.monomios for m in fila[:-1] if any(m)]
    monomios = dict.fromkeys([*c.variables, *de_B, *(fila[-1] for fila in c.monomios)])
    valores = {_simbolo(c, m): [*c.columna(m), c.sumas[m]] for m in monomios}
    texto = "Hay {} puntos"
    todas = len(hoja.a_la_vista(c.puntos)) == c.puntos
    texto += "." if todas else "; las sumas incluyen las filas que no se ven."
    texto += c.decimales.aviso(*(v for columna in valores.values() for v in columna))
    columnas = {simbolo: map(c.decimales, columna) for simbolo, columna in valores.items()}
    tablas = hoja.tablas(columnas, c.puntos, c.convenio.primero)
    return [frase(texto, f"{c.convenio.puntos} = {c.puntos}"), *tablas]


def _ecuaciones(c: Calculo) -> list[Apunte]:
    incognitas = [f"a_{{{j}}}" for j in range(len(c.a))]
    con_letras, con_numeros = [], []
    puntos = "n" if c.convenio.primero else "(n + 1)"
    for monomios, fila in zip(c.monomios, c.etapas[0], strict=True):
        *B, z = (rf"\sum {_simbolo(c, m)}" if any(m) else puntos for m in monomios)
        primero, *otros = (f"{a} {b}" for a, b in zip(incognitas, B, strict=True))
        con_letras.append([primero, *(f"+ {t}" for t in otros), f"= {z}"])
        derecha = f"{c.redondeo.signo(*fila)} {c.redondeo(fila[-1])}"
        con_numeros.append([*c.redondeo.suma(fila[:-1], incognitas), derecha])
    texto = "Al igualar a cero la derivada de {} respecto de cada coeficiente queda"
    return [
        frase(texto, c.convenio.Se),
        *hoja.sistema(con_letras),
        frase("y, con las sumas de la tabla,"),
        *hoja.sistema(con_numeros),
    ]


def _eliminacion(c: Calculo) -> list[Apunte]:
    texto = "Restamos a cada fila {} un múltiplo de la fila del pivote, hasta dejar ceros bajo "
    texto += "la diagonal." + c.redondeo.aviso(*c.intermedios)
    if c.redondeo.cifras > CIFRAS_DE_CALCULADORA:
        texto += (
            " Con menos, el redondeo cambiaría el resultado: para hacerlo con calculadora, "
            "resta antes a cada variable un valor central."
        )
    inicial, *etapas = ([[*map(c.redondeo, fila)] for fila in M] for M in c.etapas)
    formato = "r" * len(c.a) + "|r"
    F = [f"F_{{{i + c.convenio.primero}}}" for i in range(len(c.a))]
    apuntes: list[Apunte] = [frase(texto, "F"), Aparte(hoja.corchetes(inicial, formato))]
    for j, M in enumerate(etapas):
        restas = [
            rf"{F[i]} \leftarrow " + " ".join(c.redondeo.suma([Fraction(1), -m], [F[i], F[j]]))
            for i, m in enumerate(c.factores[j], j + 1)
        ]
        lados = [hoja.rejilla("l", [[resta] for resta in restas]), hoja.corchetes(M, formato)]
        caben = ancho(restas, *zip(*M, strict=True)) <= ANCHO_DE_HOJA - 4  # los corchetes
        apuntes += map(Aparte, [r" \quad ".join(lados)] if caben else lados)
    return apuntes


def _despeje(c: Calculo, j: int) -> str:
    """aⱼ a partir de su fila. Si los valores de los otros no caben, van sus nombres."""
    fila, conocidos, escribir = c.etapas[-1][j, j:], c.a[j + 1 :], c.redondeo
    pivote, *factores, z = fila
    restas = [f" {'+' if b < 0 else '-'} {escribir(abs(b))}" for b in factores]
    otros = [r" \cdot " + (r"\left(%s\right)" if a < 0 else "%s") % escribir(a) for a in conocidos]
    if ancho(["".join([*restas, *otros, escribir(z), escribir(c.a[j])])]) > ANCHO_DE_HOJA - 4:
        otros = [rf"\,a_{{{i}}}" for i in range(j + 1, len(c.a))]
    numerador = escribir(z) + "".join(r + a for r, a in zip(restas, otros, strict=True))
    cociente = rf"\frac{{{numerador}}}{{{escribir(pivote)}}}"
    return f"a_{{{j}}} &{escribir.cadena(cociente, [*fila, *conocidos], c.a[j])}"


def _polinomio(c: Calculo) -> list[Apunte]:
    formas = [Redondeo(c.redondeo.cifras, fracciones=True)] if son_cortos(c.a) else []
    if not formas or not c.decimales.exactos(*c.a):
        formas.append(c.decimales)
    modelo = []
    for forma in formas:
        sumandos = forma.suma(c.a, [_simbolo(c, m, i="") for m in c.base])
        primero, *otros = (" ".join(chain(*g)) for g in hoja.repartir([s] for s in sumandos))
        modelo += [f"&{forma.signo(*c.a)} {primero}", *(rf"&\quad {g}" for g in otros)]
    return [
        frase("Sustituimos hacia atrás, de la última fila a la primera:"),
        renglones(_despeje(c, j) for j in reversed(range(len(c.a)))),
        frase("El modelo de mínimos cuadrados es"),
        renglones([rf"\hat {c.letras[1]} {modelo[0]}", *modelo[1:]]),
    ]


def _residuos(c: Calculo) -> list[Apunte]:
    y, ajustados = c.columna(c.y), c.a @ [c.columna(m) for m in c.base]
    Y, e, total = c.letras[1], y - ajustados, c.sumas[c.y]
    calculadas = {  # encabezado: (valores y total, último decimal)
        rf"\hat {Y}_i": ([*ajustados, total], c.unidad),
        rf"e_i = {Y}_i - \hat {Y}_i": ([*e, Fraction(0)], cuarta_cifra(c.Se / c.puntos)),
        "e_i^2": ([*e**2, c.Se], cuarta_cifra(c.Se**2) / 100),
        rf"({Y}_i - \bar {Y})^2": ([*(y - c.media) ** 2, c.St], cuarta_cifra(c.St**2) / 100),
    }
    cortos = son_cortos((v for valores, _ in calculadas.values() for v in valores), digitos=7)
    columnas = {
        _simbolo(c, m): [*map(c.decimales, [*c.columna(m), c.sumas[m]])] for m in c.variables
    }
    fraccion = Redondeo(fracciones=True)
    for nombre, (valores, unidad) in calculadas.items():
        columnas[nombre] = [*map(fraccion, valores)] if cortos else alineados(valores, unidad)
    media = c.decimales.cadena(rf"\frac{{{c.decimales(total)}}}{{{c.puntos}}}", [total], c.media)
    texto = "Evaluamos el modelo en cada punto. La media es {}."
    texto += "" if cortos else " Los totales se suman sin redondear."
    return [
        frase(texto, rf"\bar {Y} {media}"),
        *hoja.tablas(columnas, c.puntos, c.convenio.primero),
    ]


def _calidad(c: Calculo) -> list[Apunte]:
    r2 = 1 - c.Se / c.St if c.St else Fraction(0)
    # Un r² cercano a 0 nace de restar números parecidos; uno cercano a 1 no debe parecer 1.
    ruido = 0 < 1 - r2 < 1e-26
    extra = 0 if ruido else max(0, -orden(r2) - 1, -orden(1 - r2) - 4)
    cifras = min(CIFRAS + extra, 2 * CIFRAS_DE_CALCULADORA)
    redondeo = Redondeo(cifras, fracciones=son_cortos([c.Se, c.St], digitos=6))
    Se, St, gl = redondeo(c.Se), redondeo(c.St), c.puntos - len(c.a)
    S, X, Y = c.convenio.Se, c.letras[0], c.letras[1]
    syx = f"s_{{{Y}/{X}}}"
    lineas = [
        rf"{S} &= \textstyle\sum e_i^2 {redondeo.igual(c.Se)}",
        rf"S_t &= \textstyle\sum ({Y}_i - \bar {Y})^2 {redondeo.igual(c.St)}",
    ]
    notas = [frase("Residuos tan diminutos son solo el redondeo de los datos.")] * ruido
    if gl:
        letras, numeros = c.convenio.libertad(c.puntos, len(c.a) - 1, multiple=len(c.y) > 2)
        lineas.append(
            rf"{syx} &= \sqrt{{\frac{{{S}}}{{{letras}}}}} {redondeo.signo(c.Se)} "
            rf"\sqrt{{\frac{{{Se}}}{{{numeros}}}}} {redondeo.raiz(c.Se / gl)}"
        )
    else:
        notas.append(frase("Con tantos coeficientes como puntos, {} no está definido.", syx))
    if not c.St:
        notas.append(frase("Como {} es constante, {} y {} no está definido.", Y, "S_t = 0", "r^2"))
        return [renglones(lineas), *notas]
    cuenta = redondeo.cadena(rf"\frac{{{St} - {Se}}}{{{St}}}", [c.Se, c.St], r2)
    con_signo = c.convenio.r_con_signo and len(c.a) == 2
    menos = "-" * (con_signo and c.a[1] < 0)
    lineas.append(rf"r^2 &= \frac{{S_t - {S}}}{{S_t}} {cuenta}")
    lineas.append(rf"r &= {menos}\sqrt{{r^2}} {redondeo.raiz(r2, menos)}")
    notas += [frase("En una recta, {} lleva el signo de la pendiente.", "r")] * con_signo
    return [renglones(lineas), *notas]
