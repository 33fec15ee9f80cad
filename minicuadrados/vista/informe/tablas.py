"""Las tablas del informe, cada una con su pie."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.ajuste.rotulos import magnitud_y_unidad
from minicuadrados.formato.bloques import Frase, Tabla
from minicuadrados.formato.numeros import Intervalo, MasMenos, Valor, casi_uno
from minicuadrados.vista.informe.documento import Parte, Resultado, Serie
from minicuadrados.vista.informe.unidades import unidades_de_coeficientes

_MAX_FILAS, _EXTREMOS = 200, 20
_VALOR, _INTERVALO = "Valor ± error estándar", "Intervalo del 95\xa0%"


def medible(ajuste: Ajuste) -> bool:
    """¿Hay con qué estimar la incertidumbre?"""
    return ajuste.sigma is not None or (ajuste.gl > 0 and not ajuste.exacto)


def p_redondeado(p: float) -> Any:
    return Frase("< ", Valor(0.001)) if p < 0.001 else Valor(p, 2, ceros=True)


def _por_columnas(pie: str, columnas: dict[str, Sequence[Any]], rotulos: int) -> Parte:
    filas = list(zip(*columnas.values(), strict=True))
    return Parte("tabla", pie, Tabla(list(columnas), filas, rotulos))


def de_resultados(resultados: Sequence[Resultado]) -> Parte:
    columnas: dict[str, Any] = {"Cantidad": [r.nombre for r in resultados]}
    if any(r.como for r in resultados):
        columnas["Se obtiene de"] = [r.como for r in resultados]
    rotulos, medidas = len(columnas), [r.medida for r in resultados]
    columnas[_VALOR] = [
        Frase(m.formula if m.error else Valor(m.valor, 3), " ", m.unidad) for m in medidas
    ]
    columnas[_INTERVALO] = [Intervalo(*m.intervalo(), m.error) for m in medidas]
    pie = "Cantidades derivadas. Su error incluye la correlación entre los coeficientes."
    return _por_columnas(pie, columnas, rotulos)


def de_coeficientes(serie: Serie) -> Parte:
    a, unidades = serie.ajuste, unidades_de_coeficientes(serie.ajuste)
    errores = inferior = superior = p = np.full(len(a.coeficientes), np.nan)
    pie = f"Coeficientes{serie.de}. Sin residuos no se puede estimar su incertidumbre."
    if medible(a):
        errores, (inferior, superior), p = a.errores, a.intervalo_coeficientes(), a.valores_p
        fuente = "la dispersión de los residuos" if a.sigma is None else "las barras de error"
        pie = f"Coeficientes{serie.de}. Sus errores salen de {fuente}."
    if a.lineal and (a.grado > 1 or a.multiple):
        pie += " Son los del modelo desarrollado y están redondeados: calcula con la ecuación."
    columnas = {"": a.simbolos, "Término": a.terminos}
    columnas[_VALOR] = [MasMenos(*par, 2) for par in zip(a.coeficientes, errores, strict=True)]
    escritas = [str(unidad or "") for unidad in unidades]
    if any(escritas) and any(magnitud_y_unidad(n)[1] for n in (a.nombre_y, *a.nombres_x)):
        columnas["Unidad"] = escritas
        if any(unidad and not unidad.conocida for unidad in unidades):
            pie += " Entre corchetes va la unidad de la columna que no la indica."
    columnas[_INTERVALO] = [Intervalo(*v, 2) for v in zip(inferior, superior, errores, strict=True)]
    if a.lineal:
        columnas["Valor p"] = list(map(p_redondeado, p))
    return _por_columnas(pie, columnas, rotulos=2)


def de_calidad(serie: Serie) -> Parte:
    a = serie.ajuste
    medidas: dict[str, Any] = {"r²": casi_uno(a.r2), "r² ajustado": casi_uno(a.r2_ajustado)}
    if a.sigma is None:
        con_pesos = a.pesos is not None
        medidas["Desviación residual" + " (peso 1)" * con_pesos] = Valor(a.syx, 4, ceros=True)
        medidas["Se" + " ponderada" * con_pesos] = Valor(a.Se, 4, ceros=True)
    else:
        medidas["χ²"] = Valor(a.chi2, 4, ceros=True)
        medidas["χ² reducido"] = Valor(a.chi2_reducido, 3, ceros=True)
        medidas["Valor p de χ²"] = p_redondeado(a.valor_p_chi2)
    tabla = Tabla([*medidas, "Grados de libertad"], [[*medidas.values(), a.gl]])
    return Parte("tabla", f"Calidad del ajuste{serie.de}.", tabla)


def de_datos(serie: Serie) -> Parte:
    """Cada fila con su residuo; si son muchas, las primeras y las últimas."""
    a, n, pie = serie.ajuste, len(serie.dentro), f"Datos{serie.de}."
    cuales = np.arange(n) if n <= _MAX_FILAS else np.r_[:_EXTREMOS, n - _EXTREMOS : n]
    e = np.zeros(n)
    e[serie.dentro] = 0 if a.exacto else a.residuos
    tipico = np.abs(e[serie.dentro][a.usados]).mean()
    decimales = 1 - math.floor(math.log10(tipico)) if 1e-6 < tipico < 1e6 else None
    columnas = [
        list(map(serie.fila, cuales)),
        *(como_se_midio(v[cuales]) for _, v in serie.columnas),
        [Valor(e[i], 2, decimales=decimales) if serie.dentro[i] else "fuera" for i in cuales],
    ]
    filas = list(zip(*columnas, strict=True))
    if n > _MAX_FILAS:
        filas.insert(_EXTREMOS, ("…",) * len(columnas))
        pie += f" Son {n} filas: aquí van las primeras y las últimas."
    return Parte("tabla", pie, Tabla(["Fila", *(c for c, _ in serie.columnas), "Residuo"], filas))


def como_se_midio(v: np.ndarray) -> list[Any]:
    """Lo medido, con los decimales que traía; lo calculado, con cinco cifras de su variación."""
    if v.dtype.kind != "f":
        return list(v)
    finitos = v[np.isfinite(v)]
    mayor = np.abs(finitos).max(initial=0)
    for d in range(7 if 0 < mayor < 1e15 else 0):
        if np.abs(finitos.round(d) - finitos).max() <= 1e-13 * mayor:
            return [Valor(celda, decimales=d) for celda in v]
    comunes = int(math.log10(mayor / np.ptp(finitos))) if mayor and np.ptp(finitos) else 1
    return [Valor(celda, min(5 + comunes, 15), ceros=True) for celda in v]
