import base64
import io
import re
import zipfile
from html import unescape
from itertools import pairwise

import docx
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from PIL import Image

import minicuadrados as mc
from minicuadrados.vista.informe.avisos import advertencias
from minicuadrados.vista.informe.figuras import _ejes, _lamina
from tests.vista.ejemplos import xy
from tests.vista.test_pizarra import compilar

X, Y = np.arange(1.0, 9), np.array([2.9, 5.2, 6.8, 9.3, 10.9, 13.2, 14.7, 17.1])
NOMBRE = r"<b>T_1 (%) $x$ 1.5e3 \frac{ & Δλ CO₂ s⁻¹ {{7*7}}"


def escribir(ajuste, carpeta, **opciones):
    return mc.informe(ajuste, carpeta / "informe.html", **opciones).read_text("utf-8")


def trozo(html, nombre):
    contenido = re.search(rf'<(\w+) class="{nombre}">(.*?)</\1>', html, re.DOTALL)[2]
    return unescape(re.sub("<.*?>", "", contenido))


def a_python(texto):
    texto = re.sub("[⁻⁰¹²³⁴-⁹]+", r"**\g<0>", texto)
    return texto.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹₁₂₃₄₅₆−·×", "-0123456789123456-**"))


@pytest.mark.parametrize("caso", ["simple", "pesos", "sigma", "origen"])
def test_la_tabla_coincide_con_statsmodels(caso, tmp_path):
    opciones = {"pesos": {"pesos": X}, "sigma": {"sigma": X**-0.5}, "origen": {"intercepto": False}}
    html = escribir(mc.ajustar(X, Y, **opciones.get(caso, {})), tmp_path)
    modelo = sm.WLS(Y, X if caso == "origen" else sm.add_constant(X), X ** (caso in "pesos sigma"))
    r = modelo.fit(cov_type="fixed scale" if caso == "sigma" else "nonrobust")
    filas = re.findall(r">(\S+) ± (\S+)</td>.*?\[(\S+); (\S+)\]", html.replace("−", "-"))
    esperado = np.column_stack([r.params, r.bse, r.conf_int()])
    assert (0.051 * r.bse >= abs(np.array(filas, float) - esperado).T).all()
    assert f">{r.rsquared:.4f}" in html


@pytest.mark.parametrize(("datos", "grado"), [("temp_puebla", 5), ("longley", 1)])
def test_la_ecuacion_del_informe_da_la_curva(datos, grado, tmp_path):
    x, y = xy(datos)
    html = escribir(mc.ajustar(x, y, grado), tmp_path)
    if x.ndim == 1:
        variables, curva = {"x": x}, np.polynomial.Polynomial.fit(x, y, grado)(x)
    else:
        variables = {f"x{j}": x[c] for j, c in enumerate(x, 1)}
        curva = sm.OLS(y, sm.add_constant(x - x.mean())).fit().fittedvalues
    valores = eval(a_python(trozo(html, "ecuacion").removeprefix("y = ")), variables)
    assert max(abs(valores - curva)) < 1e-3 * np.ptp(y)


def con_nombres_raros(ruta, grado=2):
    ajuste = mc.ajustar(pd.Series(X, name=NOMBRE), pd.Series(Y, name="</title><script>"), grado)
    textos = dict.fromkeys(("titulo", "autor", "fecha"), NOMBRE) | {"comentarios": f"{NOMBRE} 😀\0"}
    resultados = {NOMBRE: ajuste.propagar(lambda a: a[1], unidad=NOMBRE)}
    return mc.informe({NOMBRE: ajuste}, ruta, resultados=resultados, coma_decimal=True, **textos)


def test_es_un_solo_archivo_y_los_nombres_siguen_siendo_texto(tmp_path):
    html = con_nombres_raros(tmp_path / "informe.html").read_text("utf-8")
    assert [r.name for r in tmp_path.iterdir()] == ["informe.html"]
    assert "<b>T_1" not in html and "<script" not in html and "http" not in html.split("<img")[0]
    assert trozo(html, "titulo") == NOMBRE and trozo(html, "firma") == f"{NOMBRE} · {NOMBRE}"
    fuentes = re.findall(r'(?:src|href)="data:image/png;base64,(.*?)"', html)
    assert len(fuentes) == html.count("src=") == 2
    assert all(Image.open(io.BytesIO(base64.b64decode(f))).width > 1000 for f in fuentes)
    visible = re.sub("<.*?>", "", html.split("</head>")[1])
    assert set(re.findall(r"\d\.\d", visible)) == {"1.5"}  # solo el del nombre


def test_en_word_los_nombres_siguen_siendo_texto(tmp_path):
    documento = docx.Document(con_nombres_raros(tmp_path / "informe.docx"))
    assert documento.paragraphs[0].text == documento.tables[0].cell(1, 0).text == NOMBRE


def test_el_proyecto_de_latex_compila_y_cabe_en_la_hoja(tmp_path):
    zipfile.ZipFile(con_nombres_raros(tmp_path / "informe.zip")).extractall(tmp_path)
    assert r"\textless{}b\textgreater{}T\_1 (\%) \$x\$" in (tmp_path / "tabla1.tex").read_text(
        "utf-8"
    )
    assert "Overfull" not in compilar((tmp_path / "informe.tex").read_text("utf-8"), tmp_path)


def test_lo_que_se_supuso_al_leer_llega_al_informe_con_rotulos_verdaderos(tmp_path):
    (datos := tmp_path / "k.csv").write_text("T (K),k (1/s)\n300,2\n310,\n320,7\n330,13\n340,22\n")
    T, k = mc.columnas(mc.leer(datos), "T", "k")
    html = escribir(mc.ajustar(1 / T, np.log(k)), tmp_path)
    assert all(frase in html for frase in ("«k.csv»", "1 fila incompleta", "«ln k»", ">K</td>"))
    assert "k (1/s)" not in html and re.findall(r"<tr><td[^>]*>(\d)</td>", html) == list("2456")


def test_las_pendientes_en_distintas_unidades_no_se_comparan(tmp_path):
    ajustes = [mc.ajustar(X, pd.Series(Y, name=n)) for n in ("A (m)", "B (cm)")]
    assert "no tienen las mismas unidades" in escribir(ajustes, tmp_path)


def test_la_coma_decimal_llega_a_los_ejes():
    ax = _ejes(3)
    ax.plot([0, 1], [0, 0.5])
    assert _lamina(ax, coma=True).png
    assert {"0,2", "0,4"} <= {t.get_text() for t in ax.get_xticklabels()}


@pytest.mark.parametrize("rotulo", ["T² (s²)", "Concentración de hierro disuelto en el agua " * 3])
@pytest.mark.parametrize(
    ("escala", "centro"), [(1, 0), (-1e-4, 0), (-5e4, 0), (1e9, 0), (1e-3, 2026)]
)
def test_los_rotulos_y_los_numeros_caben_en_la_figura(rotulo, escala, centro, tmp_path):
    x, y = (pd.Series(centro + escala * v, name=rotulo) for v in (X, Y))
    for png in re.findall(r'base64,(.*?)"', escribir(mc.ajustar(x, y), tmp_path)):
        imagen = np.array(Image.open(io.BytesIO(base64.b64decode(png))))
        assert imagen[[0, -1]].min() == imagen[:, [0, -1]].min() == 255  # Nada toca el borde.


@pytest.mark.parametrize("x", [(0.003075, 0.00347), (2026.16, 2026.23), (-9e5, 9e5), (0, 9)])
def test_los_numeros_del_eje_no_se_montan(x):
    ax = mc.graficar(mc.ajustar(np.linspace(*x, 3), [-1000, 0, 1100]), _ejes(3))
    assert _lamina(ax, coma=False).png
    cajas = [marca.get_window_extent() for marca in ax.get_xticklabels()]
    assert len(cajas) > 3 and all(una.x1 < otra.x0 for una, otra in pairwise(cajas))


@pytest.mark.parametrize("coma", [False, True])
def test_un_mes_en_anios_decimales_se_lee_entero_en_el_eje(coma):
    ax = _ejes(3)
    ax.plot([2026.16, 2026.23], [0, 1])
    assert _lamina(ax, coma).png
    assert all(t.get_text().startswith("2026") for t in ax.get_xticklabels())


@pytest.mark.parametrize(
    ("ajuste", "frase"),
    [
        (lambda: mc.ajustar([1, 2], [3, 7]), "No hay grados de libertad"),
        (lambda: mc.ajustar([1, 2], [3, 7], sigma=0.5), "4.00 ± 0.71"),
        (lambda: mc.ajustar([1], [3], 0), "con 1 punto:"),
        (lambda: mc.ajustar(X, 0 * X + 4), "r² no está definido"),
        (lambda: mc.ajustar(X, 0 * X), "r² no está definido"),
        (lambda: mc.ajustar(X, 0.1 * X + 0.7), "pasa por todos los puntos"),
        (lambda: mc.ajustar(X, Y, 0), "grado 0"),
        (lambda: mc.ajustar(X, Y, pesos=X > 2), "sin contar 2 de peso cero"),
        (lambda: mc.ajustar(1e-9 * X, 1e12 * Y), "× 10²¹"),
    ],
)
def test_los_casos_limite_se_explican(ajuste, frase, tmp_path):
    html = re.sub("<.*?>", "", escribir(ajuste(), tmp_path))
    assert frase in html and not re.search(r"\b(nan|inf)\b", html)


def test_con_muchos_puntos_el_informe_sigue_siendo_pequeno(tmp_path):
    azar = np.random.default_rng(0)
    x = azar.random(100_000)
    html = escribir(mc.ajustar(x, x + azar.normal(size=len(x))), tmp_path)
    assert "100000 puntos" in html and len(html) < 2_000_000


def avisos(*datos, **opciones):
    return " ".join(map(str, advertencias(mc.ajustar(*datos, **opciones))))


def test_distingue_los_cuatro_casos_de_anscombe():
    tabla = mc.cargar("anscombe")
    uno, dos, tres, cuatro = (avisos(tabla[f"x{i}"], tabla[f"y{i}"]) for i in range(1, 5))
    assert uno == "" and "patrón" in dos
    assert re.search(r"atípico[^(]*\(x = 13; y = 12.74\)\.", tres)
    assert re.search(r"influyente[^(]*\(x = 19; y = 12.5\)\.", cuatro)


def test_nombra_el_atipico_de_una_practica_corta():
    y = [2.1, 5, 9, 16, 17.3, 21, 24.7]
    assert re.search(r"atípico[^(]*\(x = 6; y = 16\)", avisos(np.arange(0, 13, 2), y))


def test_un_modelo_no_lineal_se_revisa_igual():
    t, ruido = np.arange(12.0), np.random.default_rng(0).normal(0, 0.3, 12)
    y = 20 + 60 * np.exp(-0.3 * t) + ruido
    malo, bueno = (mc.ajustar_modelo(t, y, m) for m in ("exponencial", "enfriamiento"))
    assert "patrón" in str(next(advertencias(malo))) and "patrón" not in str(
        [*map(str, advertencias(bueno))]
    )


def test_avisa_de_cada_defecto_sembrado():
    azar = np.random.default_rng(1)
    x, x2, ruido = np.linspace(1, 10, 120), azar.random(120), azar.normal(size=120)
    assert "patrón" in avisos(x, x + ruido + 2 * np.sin(6 * x))
    assert "patrón" in avisos(np.column_stack([x, x2]), 9 * x + 20 * (x2 - 0.5) ** 2 + ruido)
    assert "dispersión" in avisos(x, 9 * x + x * ruido)
    assert avisos(x, 9 * x + x * ruido, sigma=x) == ""
    assert "χ² es demasiado grande" in avisos(x, x + ruido, sigma=0.5)
    assert "χ² es demasiado pequeño" in avisos(x, x + ruido, sigma=2)
    assert "a2 incluye el cero" in avisos(x, x + ruido, 2)
    assert "Colinealidad" in avisos(*xy("hald"))


@pytest.mark.parametrize("n", [6, 30])
def test_con_datos_sanos_casi_nunca_da_una_falsa_alarma(n):
    azar, x = np.random.default_rng(2), np.arange(float(n))
    assert sum(bool(avisos(x, 9 * x + azar.normal(size=n))) for _ in range(200)) <= 24


def test_un_punto_lejano_que_tuerce_la_recta_es_influyente():
    y = [1.1, 1.8, 3.2, 3.9, 5.1, 17]
    assert re.search(r"influyente[^(]*\(x = 20;", avisos([1, 2, 3, 4, 5, 20], y))


def test_no_sobrescribe_sin_permiso(tmp_path):
    (ruta := tmp_path / "informe.html").write_text("mi trabajo", "utf-8")
    for nombre in (ruta, str(tmp_path / "informe")):
        with pytest.raises(mc.ErrorDeDatos, match="ya existe.*sobrescribir=True"):
            mc.informe(mc.ajustar(X, Y), nombre)
    assert ruta.read_text("utf-8") == "mi trabajo"
    assert "Coeficientes" in escribir(mc.ajustar(X, Y), tmp_path, sobrescribir=True)


@pytest.mark.parametrize("nombre", ["datos.csv", "informe.pdf", ".", "datos.csv/informe.html"])
def test_rechaza_rutas_que_no_sirven(nombre, tmp_path):
    (tmp_path / "datos.csv").write_text("1,2", "utf-8")
    with pytest.raises(mc.ErrorDeDatos):
        mc.informe(mc.ajustar(X, Y), tmp_path / nombre, sobrescribir=True)
    assert [r.read_text("utf-8") for r in tmp_path.iterdir()] == ["1,2"]


def test_pide_un_ajuste(tmp_path):
    with pytest.raises(mc.ErrorDeDatos, match="esperaba un ajuste"):
        mc.informe([1, 2], tmp_path / "informe.html")


def test_un_punto_en_el_nombre_no_es_una_extension(tmp_path):
    assert mc.informe(mc.ajustar(X, Y), tmp_path / "Práctica 2.1").name == "Práctica 2.1.html"
