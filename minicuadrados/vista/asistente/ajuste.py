"""El paso 3, segunda parte: los puntos de una serie, transformados y ajustados."""

from typing import Any

import numpy as np
import pandas as pd

from minicuadrados.ajuste.ajustar import ajustar
from minicuadrados.ajuste.no_lineal.ajustar import ajustar_modelo
from minicuadrados.ajuste.no_lineal.modelos import MODELOS
from minicuadrados.errores import ErrorDeDatos
from minicuadrados.vista.asistente.controles import CONTROLES, Eleccion
from minicuadrados.vista.asistente.formula import analizar, de_imprenta, numeros_tecleados
from minicuadrados.vista.asistente.puntos import Puntos
from minicuadrados.vista.informe.documento import Serie

_DOMINIOS = {"logaritmico": np.greater, "potencia": np.greater_equal}  # x, frente al 0.


def ajustar_puntos(puntos: Puntos, e: Eleccion) -> Serie:
    dentro, c = puntos.dentro(e), dict(puntos.columnas)
    if not dentro.any():
        raise ErrorDeDatos("No queda ningún punto. Desmarca alguno en «Dejar puntos fuera».")

    def exigir(valen: pd.Series, causa: str) -> None:
        if (filas := puntos.filas[dentro & ~valen]).size:
            otras = f" y en otras {filas.size - 1}" if filas.size > 1 else ""
            remedio = "Márcala en «Dejar puntos fuera», o cambia lo que elegiste."
            raise ErrorDeDatos(f"{causa} en la fila {filas[0]}{otras}. {remedio}")

    a_la_vista = [
        c[papel] for papel in ("x", "sigma_x", *range(len(c)), "y", "sigma") if papel in c
    ]
    for eje in (puntos.x, puntos.y):
        medida, t = c[eje.letra], eje.transformacion
        if eje.clave:
            with np.errstate(all="ignore"):
                c[eje.letra] = nueva = eje.transformar(medida)
                if eje.barras:
                    c[eje.sigma] = c[eje.sigma] * abs(t.derivada(medida))
                    c[eje.sigma].name = f"σ de {nueva.name}"
            exigir(np.isfinite(nueva), f"No existe «{t.rotulo}» de «{medida.name}»")
            a_la_vista.append(nueva)
        if (sigma := c.get(eje.sigma)) is not None:
            exigir(np.isfinite(sigma) & (sigma > 0), f"«{sigma.name}» no es positiva")
    if admite := _DOMINIOS.get(e["modelo"]):
        exigir(admite(c["x"], 0), f"Este modelo no admite el valor de «{c['x'].name}»")

    ajuste = _ajustar({papel: v[dentro] for papel, v in c.items()}, e)
    sobre_x = not (dentro.all() or ajuste.multiple or ajuste.niveles)
    apartados = (c["x"].to_numpy()[~dentro], c["y"].to_numpy()[~dentro]) if sobre_x else None
    columnas = [(str(v.name), v.to_numpy()) for v in a_la_vista]
    ecuacion = de_imprenta(f"y = {e['funcion']}") if e["modelo"] == "propio" else ""
    return Serie(puntos.nombre, ajuste, puntos.filas.item, columnas, dentro, apartados, ecuacion)


def _ajustar(c: dict[Any, pd.Series], e: Eleccion) -> Any:
    otras = [v for papel, v in c.items() if isinstance(papel, int)]
    if (otras or "sigma_x" in c) and e["modelo"] != "recta":
        que = "otras_x" if otras else "sigma_x"
        raise ErrorDeDatos(f"Con «{CONTROLES[que].rotulo}», el modelo debe ser «Recta».")
    if "sigma_x" in c and "sigma" not in c:
        raise ErrorDeDatos("Con barras de error en x hacen falta también las de y. Elígelas.")
    if e["modelo"] == "propio":
        return ajustar_modelo(c["x"], c["y"], *_modelo_propio(e), sigma=c.get("sigma"))
    if e["modelo"] in MODELOS:
        return ajustar_modelo(c["x"], c["y"], e["modelo"], sigma=c.get("sigma"))
    return ajustar(
        pd.concat([c["x"], *otras], axis=1) if otras else c["x"],
        c["y"],
        int(e["grado"]) if e["modelo"] == "polinomio" else 1,
        sigma=c.get("sigma"),
        sigma_x=c.get("sigma_x"),
        intercepto=not e["origen"],
    )


def _modelo_propio(e: Eleccion) -> tuple[Any, list[float]]:
    """La función f(x, p) que se tecleó, y sus valores iniciales."""
    if not (e["funcion"].strip() and e["inicial"].strip()):
        raise ErrorDeDatos("Escribe el modelo con x, p0, p1…, y un valor inicial para cada p.")
    inicial = numeros_tecleados(e["inicial"])
    nombres = ["x", *(f"p{j}" for j in range(len(inicial)))]
    arbol = analizar(e["funcion"], nombres)
    if sobran := [nombre for nombre in nombres if nombre not in arbol.nombres()]:
        raise ErrorDeDatos(
            f"El modelo no usa {sobran[0]}. Revísalo, y también los valores iniciales."
        )
    return lambda x, p: arbol.valor(dict(zip(nombres, [x, *p], strict=True))), inicial
