"""Qué dice el informe y en qué orden. No sabe si acabará en una página, en Word o en LaTeX."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import Any

import numpy as np

from minicuadrados.ajuste.resultado import Ajuste
from minicuadrados.formato.bloques import Frase
from minicuadrados.formato.formulas import Expresion, letra
from minicuadrados.formato.texto import enumerar
from minicuadrados.vista.informe import tablas
from minicuadrados.vista.informe.avisos import advertencias
from minicuadrados.vista.informe.documento import Parte, Portada, Resultado, Serie
from minicuadrados.vista.informe.figuras import Lamina
from minicuadrados.vista.informe.unidades import unidades_de_coeficientes

_MAX_TRAMOS = 200


def informe_entero(
    portada: Portada,
    series: Sequence[Serie],
    laminas: tuple[Lamina, Lamina],
    resultados: Sequence[Resultado],
    supuestos: Sequence[Any] = (),
) -> Iterator[Parte]:
    """Los `supuestos` se suman a los que cada ajuste trae de su archivo."""
    yield Parte("titulo", portada.titulo or "Informe de ajuste por mínimos cuadrados")
    yield Parte("firma", " · ".join(filter(None, (portada.autor, portada.fecha))))
    secciones = {
        "Resultados": derivadas(resultados),
        "Comparación de pendientes": pendientes(series),
        "Ajuste": modelos(series, laminas[0]),
        "Revisión del ajuste": revision(series, laminas[1]),
        "Comentarios": (Parte("prosa", c) for c in portada.comentarios.splitlines() if c.strip()),
        "Datos y supuestos": _datos(series, supuestos),
    }
    numeros = {"tabla": count(1), "figura": count(1)}
    for titulo, partes in secciones.items():
        for i, (clase, texto, cuerpo) in enumerate(partes):
            if i == 0:  # Una sección vacía no lleva título.
                yield Parte("seccion", titulo)
            if clase in numeros:
                texto = f"{clase.title()} {next(numeros[clase])}. {texto}"
            yield Parte(clase, texto, cuerpo)


def derivadas(resultados: Sequence[Resultado]) -> Iterator[Parte]:
    if resultados:
        yield tablas.de_resultados(resultados)
    for nombre, medida, _ in resultados:
        yield from (Parte("punto", Frase(f"{nombre}: ", nota)) for nota in medida.notas)


def modelos(series: Sequence[Serie], lamina: Lamina) -> Iterator[Parte]:
    a = series[0].ajuste
    bandas = ", con intervalos del 95\xa0%" if a.gl or a.sigma is not None else ""
    yield Parte("figura", f"Los datos y el ajuste{bandas}.", lamina)
    for serie in series:
        cual = f"«{serie.nombre}». " if serie.nombre else ""
        yield Parte("prosa", Frase(cual, _nombre(serie.ajuste), _condiciones(serie.ajuste)))
        yield Parte("ecuacion", serie.ecuacion or serie.ajuste.expresion)
        yield Parte("prosa", _variables(serie.ajuste))
        yield tablas.de_coeficientes(serie)
        yield tablas.de_calidad(serie)


def _nombre(a: Ajuste) -> Any:
    if familia := getattr(a.modelo, "familia", None):
        return Frase(familia.titulo, ", ", Expresion("y = ", familia.formula))
    if not a.lineal:
        return "Modelo no lineal"
    if a.niveles and all(a.niveles.niveles):
        return "Comparación de categorías"
    if a.multiple:
        return "Regresión múltiple"
    return "Recta" if a.grado == 1 else f"Polinomio de grado {a.grado}"


def _condiciones(a: Ajuste) -> str:
    n, sin_peso = a.usados.sum(), (~a.usados).sum()
    condiciones = {
        " por el origen": not a.intercepto,
        f", con {n} puntos" if n > 1 else ", con 1 punto": True,
        " y sus barras de error": a.sigma is not None,
        " en los dos ejes (método de York)": a.sigma_x is not None,
        " y sus pesos": a.pesos is not None,
        f" (sin contar {sin_peso} de peso cero)": sin_peso,
    }
    return "".join(frase for frase, se_cumple in condiciones.items() if se_cumple) + ":"


def _variables(a: Ajuste) -> Frase:
    nombre_y = "la respuesta" if a.nombre_y == "y" else f"«{a.nombre_y}»"
    piezas, final = ["Variables: ", letra("y"), f", {nombre_y}"], "."
    for j, x in enumerate(a.x.reshape(len(a.y), -1)[a.usados].T):
        simbolo, nombre = letra("x", j + 1 if a.multiple else None), a.nombres_x[j]
        piezas += ["; ", simbolo, "" if nombre == simbolo.texto else f", «{nombre}»"]
        if a.niveles and nombre not in a.niveles.nombres:
            piezas.append(", 1 si se cumple y 0 si no")
        else:
            menor, mayor = tablas.como_se_midio(np.array([x.min(), x.max()]))
            piezas += [", de ", menor, " a ", mayor]
            final = ". Más allá se extrapola."
    return Frase(*piezas, final)


def pendientes(series: Sequence[Serie]) -> Iterator[Parte]:
    rectas = [s for s in series if s.ajuste.grado == 1 and not s.ajuste.multiple]
    for una, otra in combinations([s for s in rectas if tablas.medible(s.ajuste)], 2):
        u, v = (unidades_de_coeficientes(s.ajuste)[-1] for s in (una, otra))
        cuales = f"La pendiente{una.de} menos la{otra.de}"
        if not (u and v and u.equivale(v)):
            yield Parte("prosa", f"{cuales} no se calcula: no tienen las mismas unidades.")
            continue
        d = una.ajuste.comparar_pendiente(otra.ajuste)
        juicio = "Las pendientes difieren más de lo que explica el azar"
        if d.valor_p >= 0.05:
            juicio = "Estos datos no bastan para afirmar que las pendientes difieren"
        unidad = f" {u}".rstrip() if u.conocida else ""
        p = Frase("valor p ", "= " * (d.valor_p >= 0.001), tablas.p_redondeado(d.valor_p))
        yield Parte("prosa", Frase(f"{cuales} es ", d.formula, f"{unidad}. {juicio} (", p, ")."))
    if len(rectas) > 1:
        supuesto = "supone series medidas de forma independiente"
        yield Parte("nota", f"Prueba de Welch al 5\xa0% para cada par; {supuesto}.")


def revision(series: Sequence[Serie], lamina: Lamina) -> Iterator[Parte]:
    yield Parte("figura", "Residuos. Con un buen modelo se reparten al azar junto al cero.", lamina)
    nada = "Las revisiones automáticas no señalan nada; mira también los residuos."
    for serie in series:
        for frase in list(advertencias(serie.ajuste)) or [nada]:
            yield Parte("punto", Frase(f"«{serie.nombre}»: " if serie.nombre else "", frase))


def _datos(series: Sequence[Serie], supuestos: Sequence[Any]) -> Iterator[Parte]:
    origenes = [serie.ajuste.origen for serie in series if serie.ajuste.origen]
    for archivo, hoja, rango in dict.fromkeys((o.archivo, o.hoja, o.rango) for o in origenes):
        lugar = f"del archivo «{archivo}»" if archivo else "de un bloque de texto"
        lugar += f", hoja «{hoja}»" * bool(hoja) + f", celdas {rango}" * bool(rango)
        yield Parte("prosa", f"Los datos vienen {lugar}.")
    leidos = list(dict.fromkeys(aviso.frase for origen in origenes for aviso in origen.avisos))
    omitidas = sorted({fila for origen in origenes for fila in origen.omitidas})
    if len(omitidas) > 5:  # Un aviso solo nombra las cinco primeras.
        leidos.append(f"Filas omitidas al leer: {en_tramos(omitidas)}.")
    yield from (Parte("punto", frase) for frase in [*leidos, *supuestos])
    yield from map(tablas.de_datos, series)


def en_tramos(filas: Any) -> str:
    """
    >>> en_tramos([3, 5, 6, 7, 9])
    '3, 5-7 y 9'
    """
    grupos = np.split(filas, np.flatnonzero(np.diff(filas) > 1)[:_MAX_TRAMOS] + 1)
    partes = [f"{g[0]}-{g[-1]}" if len(g) > 1 else str(g[0]) for g in grupos[:_MAX_TRAMOS]]
    return enumerar(partes + [f"{len(g)} más" for g in grupos[_MAX_TRAMOS:]])
