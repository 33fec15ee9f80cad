"""La pizarra se prueba como la usaría un alumno: leyendo sus números y rehaciendo las cuentas."""

import re
import shutil
import subprocess
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import minicuadrados as mc
from tests.oraculo import casos

CASOS = {
    f"{e['id']}-{grado}": (e["x"], e["y"], int(grado), ajuste)
    for e in casos("ejemplos_del_curso")
    for grado, ajuste in (e.get("ajuste_por_grado") or {1: e["ajuste"]}).items()
}
PARTES = ("sumas", "ecuaciones", "eliminacion", "polinomio", "residuos", "calidad")
ANIOS, TEMPERATURAS = CASOS["temp_puebla-1"][:2]


def leer(latex, **variables):
    """El valor exacto de una expresión de la pizarra."""
    s = re.sub(r"(\d[\d.]*) \\times 10\^\{(-?\d+)\}", r"\1e\2", latex)
    s = re.sub(r"\\left|\\right|\\hline|\\\\(\[4pt\])?", "", s)
    s = re.sub(r"([ax])_\{(\d+)\}", r"\1\2", s).replace(r"\,", "*").replace(r"\cdot", "*")
    s = s.replace("}{", ")/(").replace(r"\frac", "").replace("^", "**")
    s = re.sub(
        r"(?<![ax\d])\d[\d.]*(e-?\d+)?", r"F('\g<0>')", s.replace("{", "(").replace("}", ")")
    )
    return eval(s.strip(), {"F": Fraction, **variables})


def arreglos(hoja, formato):
    patron = rf"\\begin\{{array\}}\{{{formato}\}}\n(.*?)\n\\end"
    cuerpos = re.findall(patron, hoja.markdown(), re.DOTALL)
    return [[fila.split("&") for fila in cuerpo.splitlines()] for cuerpo in cuerpos]


def columnas(hoja):
    """Encabezado → celdas (con el total al final), juntando las tablas partidas."""
    return {
        c[0].split(r"\\")[0].strip(): [leer(celda) for celda in c[1:] if "vdots" not in celda]
        for tabla in arreglos(hoja, r"c\|r+")
        for c in list(zip(*tabla, strict=True))[1:]
    }


def resolver(aumentada):
    """Gauss-Jordan con fracciones."""
    M = np.array(aumentada, dtype=object)
    for j in range(len(M)):
        M[j] = M[j] / M[j, j]
        M -= np.outer(M[:, j] * (np.arange(len(M)) != j), M[j])
    return M[:, -1]


def exacto(x, y, grado):
    racional = np.vectorize(lambda v: Fraction(str(v)), otypes=[object])
    x, y = racional(x), racional(y)
    C = np.column_stack([x**j for j in range(grado + 1)] if x.ndim == 1 else [y**0, x])
    return x, y, C, resolver(np.column_stack([C.T @ C, C.T @ y]))


def revisar(x, y, grado):
    """Cada matriz, cada despeje y el modelo, tal como están escritos, llevan al ajuste exacto."""
    pizarra = mc.paso_a_paso(x, y, grado)
    x, y, C, a = exacto(x, y, grado)
    e = y - C @ a
    holgura = max(max(abs(e)) / 200, np.ptp(y) / 10**6)
    matrices = arreglos(pizarra.eliminacion, r"r+\|r")
    assert len(matrices) == len(a)
    for matriz in matrices:
        b = resolver([[leer(celda) for celda in fila] for fila in matriz])
        assert max(abs(C @ (b - a))) <= holgura
    formulas = [b.latex.replace("\n&\\quad", "") for b in pizarra.polinomio.bloques[2::2]]
    despejes, modelo = (f.splitlines()[1:-1] for f in formulas)
    conocidos = {}
    for linea, valor in zip(despejes, a[::-1], strict=True):
        _, *lados = re.split(r"&?(=|\\approx)", linea)
        for signo, lado in zip(lados[::2], lados[1::2], strict=True):
            esperado = valor if signo == "=" else pytest.approx(valor, rel=2e-5, abs=0)
            assert leer(lado, **conocidos) == esperado
        conocidos[f"a{len(a) - len(conocidos) - 1}"] = valor if "=" in lados else leer(lados[-1])
    variables = {"x": x} if x.ndim == 1 else {f"x{j + 1}": c for j, c in enumerate(x.T)}
    for linea in modelo:
        _, signo, lado = re.split(r"&(=|\\approx)", linea)
        assert max(abs(leer(lado, **variables) - C @ a)) <= (0 if signo == "=" else holgura)
    tabla = columnas(pizarra.residuos)
    assert tabla["e_i^2"][-1] == pytest.approx(e @ e, rel=1e-5, abs=0)
    assert max(abs(tabla[r"e_i = y_i - \hat y_i"][:2] - e[:2])) <= holgura
    return pizarra


@pytest.mark.parametrize("caso", CASOS)
def test_los_ejemplos_del_curso_se_pueden_rehacer(caso):
    x, y, grado, esperado = CASOS[caso]
    calidad = revisar(x, y, grado).calidad.bloques[1].latex.splitlines()[1:-1]
    escritos = [float(leer(re.split(r"=|\\approx", linea)[-1])) for linea in calidad]
    valores = [esperado[n] for n in ("Se", "St", "syx", "r2")] + [esperado["r2"] ** 0.5]
    assert escritos == pytest.approx(valores, rel=1e-5)


@pytest.mark.parametrize("semilla", range(40))
def test_con_cualquier_escala_y_desplazamiento_los_pasos_se_pueden_rehacer(semilla):
    azar = np.random.default_rng(semilla)
    n, grado = azar.integers(6, 25), int(azar.integers(1, 4))
    centro, ex, ey = azar.choice([0, 50, 2000]), *azar.choice([-9, -2, 0, 0, 7], 2)
    x = [float(f"{centro + v}e{ex}") for v in azar.choice(40, n, replace=False)]
    revisar(x, [float(f"{v:.3f}e{ey}") for v in azar.normal(5, 2, n)], grado)


def test_las_ecuaciones_que_no_caben_se_parten_entre_sus_terminos():
    x, y = [0.25, 1, 1.5, 2, 2.4, 5], [23.1, 1.68, 1, 0.84, 0.826, 1.2576]
    a = {f"a{j}": v for j, v in enumerate(exacto(x, y, 3)[-1])}
    for parrafo in mc.paso_a_paso(x, y, 3).ecuaciones.markdown().split("\n\n")[-4:]:
        *terminos, z = re.findall(r"\$(?:\{\} )?(?:= |\\approx )?([^$]+)\$", parrafo)
        assert len(terminos) == 4
        assert sum(leer(t, **a) for t in terminos) == pytest.approx(leer(z), rel=1e-5)


def test_cuatro_puntos_sale_en_fracciones():
    texto = mc.paso_a_paso([0, 2, 3, 5], [-1, 0, 2, 1], 2).polinomio.markdown()
    assert r"- \frac{15}{13} + \frac{101}{78}\,x - \frac{1}{6}\,x^{2}" in texto


def test_una_fraccion_ya_simplificada_no_se_repite():
    texto = mc.paso_a_paso([0, 2, 3, 5], [-1, 0, 2, 1]).polinomio.markdown()
    assert r"a_{1} &= \frac{6}{13} \approx 0.461538" in texto


def test_la_tabla_de_sumas_trae_cada_suma_una_vez():
    tabla = columnas(mc.paso_a_paso([0, 2, 3, 5], [-1, 0, 2, 1], 2).sumas)
    assert [c[-1] for c in tabla.values()] == [10, 2, 38, 160, 722, 11, 43]
    assert tabla["x_{i}^{2} y_{i}"] == [0, 0, 18, 25, 43]


def test_una_tabla_larga_se_abrevia_pero_suma_todo():
    n = 20_000
    pizarra = mc.paso_a_paso(np.arange(n), np.arange(n) % 7)
    assert r"\vdots" in pizarra.sumas.markdown() and len(pizarra.markdown()) < 6000
    assert columnas(pizarra.sumas)["x_{i}"][-1] == n * (n - 1) // 2


def test_con_anios_escribe_mas_cifras_y_aconseja_centrar():
    assert "valor central" in revisar(ANIOS, TEMPERATURAS, 3).eliminacion.markdown()
    centrados = [anio - 2005 for anio in ANIOS]
    assert "valor central" not in revisar(centrados, TEMPERATURAS, 3).eliminacion.markdown()


def test_el_ruido_binario_no_llega_a_la_pizarra():
    y = [1, 3, 2, 5]
    assert mc.paso_a_paso(0.1 * np.arange(4), y) == mc.paso_a_paso([0, 0.1, 0.2, 0.3], y)


def test_lo_indefinido_se_dice():
    assert "$r^2$ no está definido" in mc.paso_a_paso([1, 2, 3], [4, 4, 4]).markdown()
    assert "$s_{y/x}$ no está definido" in mc.paso_a_paso([1, 2], [4, 7]).markdown()


def test_un_r2_casi_perfecto_no_se_escribe_como_1():
    texto = mc.paso_a_paso([0, 1, 2, 3], [0, 1000, 2000.01, 3000]).calidad.markdown()
    assert r"\approx 0.9999999999" in texto and r"\approx 1.0" not in texto


def test_el_redondeo_de_los_datos_no_pasa_por_residuo():
    x = np.linspace(0, 1, 4)
    texto = mc.paso_a_paso(x, 2 * x + 1).calidad.markdown()
    assert "solo el redondeo" in texto and not re.search(r"\d{8}", texto)


def test_ruffini_admite_potencias_enormes():
    assert r"\approx 1 \times 10^{12000}" in mc.tabla_ruffini([1] * 41, 1e300).markdown()


def test_el_todo_son_sus_partes_y_los_nombres_del_usuario_no_entran():
    pizarra = mc.paso_a_paso(pd.Series([1, 2, 4], name="$<b>"), pd.Series([1, 3, 4], name="%"))
    assert pizarra._repr_markdown_() == "\n".join(getattr(pizarra, p).markdown() for p in PARTES)
    assert pizarra == mc.paso_a_paso([1, 2, 4], [1, 3, 4])


@pytest.mark.parametrize(
    ("x", "y", "grado", "causa"),
    [
        (ANIOS, TEMPERATURAS, 9, "más de 30 cifras"),
        (range(30), range(30), 11, "grado"),
        (np.eye(13)[:, :11], range(13), 1, "10 predictores"),
        (np.arange(1_000_001), np.arange(1_000_001), 1, "1000000 puntos"),
        ([1, 1, 1], [1, 2, 3], 1, "distinto"),
        ([[1, 2], [2, 4], [3, 6], [4, 8]], [1, 2, 3, 5], 1, "x2"),
    ],
)
def test_lo_que_no_puede_escribirse_se_rechaza(x, y, grado, causa):
    with pytest.raises(mc.ErrorDeDatos, match=causa):
        mc.paso_a_paso(x, y, grado)


def test_ruffini_con_enteros():
    ((_, arriba, productos, abajo),) = arreglos(mc.tabla_ruffini([-6, 11, -6, 1], 4), r"r\|r+")
    assert [leer(c) for c in arriba[1:]] == [1, -6, 11, -6]
    assert [leer(c) for c in productos[2:]] == [4, -8, 12]
    assert [leer(c) for c in abajo[1:]] == [1, -2, 3, 6]


def test_ruffini_recupera_las_fracciones_de_un_ajuste():
    a = mc.ajustar([0, 2, 3, 5], [-1, 0, 2, 1], 2).coeficientes
    assert r"= \frac{53}{39} \approx 1.35897" in mc.tabla_ruffini(a, 4).markdown()


@pytest.mark.parametrize("grado", [1, 2, 3, 4])
def test_ruffini_con_anios_escribe_las_cifras_que_se_cancelan(grado):
    _, _, C, a = exacto(ANIOS, TEMPERATURAS, grado)
    hoja = mc.tabla_ruffini(a.astype(float), ANIOS[0])
    ((_, arriba, _, _),) = arreglos(hoja, r"r\|r+")
    assert C[0] @ [leer(c) for c in arriba[:0:-1]] == pytest.approx(C[0] @ a, rel=1e-4)


@pytest.mark.parametrize(("a", "t"), [([], 1), ([1, 2], [1, 2]), ([1, np.nan], 1), ([1] * 42, 1)])
def test_ruffini_rechaza_entradas_sin_sentido(a, t):
    with pytest.raises(mc.ErrorDeDatos):
        mc.tabla_ruffini(a, t)


def compilar(documento, carpeta):
    """Pasa el documento por pdflatex y da su registro; sin TeX, la prueba se omite."""
    if not shutil.which("pdflatex"):
        pytest.skip("no hay pdflatex para compilar el LaTeX")
    (carpeta / "prueba.tex").write_text(documento, "utf-8")
    orden = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "prueba.tex"]
    proceso = subprocess.run(orden, cwd=carpeta, capture_output=True)
    assert proceso.returncode == 0, proceso.stdout[-1500:]
    return proceso.stdout.decode("latin-1")


def documento(cuerpo):
    paquetes = r"\documentclass{article}\usepackage{amsmath}\usepackage[margin=2cm]{geometry}"
    return f"{paquetes}\n\\begin{{document}}\n{cuerpo}\n\\end{{document}}\n"


def test_el_latex_compila_y_cabe_en_la_hoja(tmp_path):
    hojas = [mc.paso_a_paso(*caso[:3]) for caso in CASOS.values() if caso[2] < 4]
    hojas.append(mc.tabla_ruffini([1, 2], 3))
    registro = compilar(documento("".join(h.latex() for h in hojas)), tmp_path)
    assert "Overfull \\hbox" not in registro
