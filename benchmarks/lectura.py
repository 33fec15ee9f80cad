"""Tiempo de `leer`, sin opciones, junto a `pandas.read_csv` con las opciones correctas.

Uso: python benchmarks/lectura.py [--cpu] [parte del nombre de un caso]. Los datos son simulados.
"""

import contextlib
import io
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from minicuadrados import leer

A_ESPANOL = str.maketrans(".,", ",.")
ESPANOL = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
SUCIO = {"comment": "#", "skiprows": 2, "na_values": ["N/D"]}
CASOS = {  # nombre: (plantilla de una fila, opciones de pandas)
    "coma y punto": ("{t:.3f},{x:.4f},{y:.2f}", {}),
    "17 cifras": ("{t!r},{x!r},{y!r}", {}),
    "«;» y coma decimal": ("{t:.3f};{x:.4f};{y:.2f}", ESPANOL),
    "«;» y puntos de miles": ("{t:.3f};{x:.4f};{y:,.2f}", ESPANOL | {"thousands": "."}),
    "comas de miles": ('{t:.3f},{x:.4f},"{y:,.2f}"', {"thousands": ","}),
    "tabuladores, UTF-16": ("{t:.3f}\t{x:.4f}\t{y:.2f}", {"sep": "\t", "encoding": "utf-16"}),
    "alineado": ("{t:10.3f} {x:8.4f} {y:12.2f}", {"sep": r"\s+"}),
    "texto y N/D": ("{lugar},{x:.4f},{hueco}", {"na_values": ["N/D"]}),
    "exponentes grandes": ("{t:.3f},{x:.4f}e-25,{y:.4e}", {}),
    "una clave por fila": ("muestra_{i},{x:.4f},{y:.2f}", {}),
    "un nombre por fila": ("{nombre},{x:.4f},{y:.2f}", {}),
    "fechas ISO": ("{fecha},{x:.4f},{y:.2f}", {"parse_dates": [0]}),
    "comentarios, huecos y resúmenes": ("{t:.3f},{x:.4f},{hueco}", SUCIO),
    "lo mismo, con «;»": ("{t:.3f};{x:.4f};{hueco}", SUCIO | ESPANOL),
}


def escribir(ruta, plantilla, opciones, n):
    """Escribe n filas; para acabar pronto, repite un bloque de hasta cien mil."""
    azar, m = np.random.default_rng(0), min(n, 100_000)
    fechas = (np.datetime64("2024-01-01T00:00:00") + np.arange(m).astype("m8[m]")).astype(str)
    x, y = azar.normal(size=m).tolist(), azar.uniform(0, 3e6, m).tolist()
    lineas = [
        plantilla.format(
            i=i,
            nombre=f"n{i:06}".translate(str.maketrans("0123456789", "abcdefghij")),
            t=i / 40,
            x=x[i],
            y=y[i],
            fecha=fechas[i],
            lugar=f"Estación {i % 50}",
            hueco=round(y[i]) if i % 9 else "N/D",
        )
        for i in range(m)
    ]
    sep, arriba, abajo = opciones.get("sep", ",").replace(r"\s+", " "), "", ""
    if "comment" in opciones:
        lineas[500::1000] = [f"# lote {i}\n{t}" for i, t in enumerate(lineas[500::1000])]
        lineas[999::1000] = [f"{t}\n" for t in lineas[999::1000]]
        arriba, abajo = "Registro del sensor\n\n", f"Promedio{sep}0{sep}7\nTotal{sep}1{sep}9\n"
    bloque = "\n".join(lineas).translate(A_ESPANOL if "decimal" in opciones else {}) + "\n"
    texto = arriba + sep.join(["año", "x", "y"]) + "\n" + bloque * (n // m) + abajo
    codigo = opciones.get("encoding", "utf-8")
    ruta.write_text(texto, encoding=codigo, newline="\n" if codigo == "utf-8" else "\r\n")


def milisegundos(funcion):
    reloj = time.process_time if "--cpu" in sys.argv else time.perf_counter
    inicio = reloj()
    with contextlib.redirect_stdout(io.StringIO()):
        funcion()
    return 1000 * (reloj() - inicio)


def main():
    filtro = next((a for a in sys.argv[1:] if a != "--cpu"), "")
    print(f"pandas {pd.__version__}; tres columnas; mejor de tres.\n")
    print("| Archivo | Filas | MB | leer (ms) | pandas (ms) | Razón |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as carpeta:
        ruta = Path(carpeta) / "datos.txt"
        for nombre, (plantilla, opciones) in CASOS.items():
            for n in (10**5, 10**6) if filtro in nombre else ():
                escribir(ruta, plantilla, opciones, n)
                sin_pie = {"nrows": n} if "comment" in opciones else {}
                ambos = partial(leer, ruta), partial(pd.read_csv, ruta, **sin_pie, **opciones)
                if n == 10**5:
                    with contextlib.redirect_stdout(io.StringIO()):
                        tablas = [funcion() for funcion in ambos]
                    pd.testing.assert_frame_equal(*tablas, check_dtype=False)
                nuestro, suyo = np.min([[milisegundos(f) for f in ambos] for _ in range(3)], axis=0)
                tiempos = f"{nuestro:.0f} | {suyo:.0f} | {nuestro / suyo:.1f}×"
                print(f"| {nombre} | {n} | {ruta.stat().st_size / 1e6:.1f} | {tiempos} |")


if __name__ == "__main__":
    main()
