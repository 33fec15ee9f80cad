"""El asistente sin navegador: `elegir` hace lo mismo que sus controles."""

import io
import re
import zipfile
from html import unescape
from pathlib import Path

import docx
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import optimize

import minicuadrados as mc
from minicuadrados.ajuste.no_lineal.modelos import MODELOS
from minicuadrados.vista.asistente.controles import CONTROLES
from minicuadrados.vista.asistente.ejes import CONTEOS, IGUALES, TRANSFORMACIONES
from tests.vista.practicas import pendulo

MASAS = [100, 200, 300, 400, 600, 700, 800, 1000, 1100, 1200, 1300]
LONGITUDES = [14.0, 16.2, 18.2, 19.9, 23.9, 26.1, 28.0, 31.7, 34.3, 36.0, 38.1]
X, Y = np.arange(1.0, 9), np.array([2.9, 5.2, 6.8, 9.3, 10.9, 13.2, 14.7, 17.1])


@pytest.fixture
def crear(tmp_path, monkeypatch):
    """Un asistente con esos datos, en una carpeta vacía."""
    (carpeta := tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(carpeta)

    def crear(datos=None, **controles):
        datos = {"t (s)": X, "d (m)": Y} if datos is None else datos
        csv = (
            datos if isinstance(datos, bytes) else pd.DataFrame(datos).to_csv(index=False).encode()
        )
        (tmp_path / "datos.csv").write_bytes(csv)
        return mc.explorar_archivo(tmp_path / "datos.csv", **controles)

    return crear


def texto(html):
    return unescape(re.sub("<.*?>", " ", html, flags=re.DOTALL))


def visible(asistente):
    """Sin las opciones de los menús ni los ejemplos de fórmulas."""
    paneles = re.sub("<select.*?</select>|<code>.*?</code>", "", asistente.formulario)
    return texto(paneles + asistente.panel)


def informe(asistente):
    return texto(asistente.sesion.informe(".html").decode())


def test_empieza_con_la_muestra_y_no_escribe_nada(crear):
    asistente = mc.explorar_archivo()
    assert asistente.ajuste.coeficientes == pytest.approx(np.polyfit(MASAS, LONGITUDES, 1)[::-1])
    assert "2 filas incompletas" in visible(asistente) and "2 filas incom" in informe(asistente)
    assert "y = 12.0565" in repr(asistente) and not list(Path().iterdir())
    nombres = re.findall(r'name="(\w+)"', asistente.formulario)
    assert set(nombres) == set(CONTROLES)
    assert {n for n in nombres if nombres.count(n) > 1} == {"otras_x", "fuera"}  # Las casillas.


def test_una_lectura_ambigua_se_resuelve_y_no_pasa_al_archivo_siguiente(crear):
    asistente = crear(b"a;b\n1;900\n2;1.200\n3;1.500\n")
    assert "ambigua" in visible(asistente) and "Decimal: coma" in visible(asistente)
    assert "decimal=" not in visible(asistente) and asistente.ajuste is None
    with pytest.raises(mc.ErrorDeDatos, match="Aún no hay informe"):
        asistente.guardar()
    asistente.elegir(decimal=",")
    assert asistente.ajuste.coeficientes == pytest.approx([600, 300])
    asistente.elegir(pegado="a\tb\n1\t0.900\n2\t1.200\n3\t1.500")
    assert asistente.ajuste.coeficientes == pytest.approx([0.6, 0.3])


def test_salir_de_las_celdas_pegadas_sin_cambiarlas_conserva_su_lectura(crear):
    asistente = crear(pegado=(celdas := "a;b\n1;900\n2;1.200\n3;1.500"), decimal=",")
    asistente.elegir(pegado=celdas)
    assert asistente.ajuste.coeficientes == pytest.approx([600, 300])


def test_el_rango_la_marca_y_las_filas_fuera_llegan_al_informe(crear):
    asistente = crear(
        b"n,t,v\n1,1,3\n2,2,-999\n3,3,7\n4,4,90\n5,5,11\n6,6,13\n7,7,40\n", x="t", y="v"
    )
    assert "Sin dato: -999" in visible(asistente)
    asistente.elegir(rango="B1:C7", faltante="-999", omitir="5")
    assert asistente.ajuste.coeficientes == pytest.approx([1, 2])
    assert all(f in informe(asistente) for f in ("B1:C7", "«-999»", "a petición: 5", "datos.csv"))
    asistente.elegir(omitir="1-999999999")
    assert "En «Filas fuera»" in visible(asistente) and asistente.ajuste is None


@pytest.mark.parametrize("marca", ["-999.5", "-999,5", "ERR; -999.50"])
def test_la_marca_tecleada_vale_para_los_numeros_de_un_libro(crear, marca):
    pd.DataFrame({"a": X, "b": np.where(X == 3, -999.5, 2 * X)}).to_excel("l.xlsx", index=False)
    assert mc.explorar_archivo("l.xlsx", faltante=marca).ajuste.coeficientes == pytest.approx(
        [0, 2]
    )


def test_una_tabla_horizontal_numera_sus_puntos(crear):
    asistente = crear(b"t (s),1,2,3,4,5,6\nd (m),3,5,70,9,11,13\n")
    assert "fila 3 (3; 70)" in visible(asistente)
    asistente.elegir(fuera=["3:d (m)"])
    assert asistente.ajuste.coeficientes == pytest.approx([1, 2])
    assert "Fuera del ajuste: la fila 3" in informe(asistente)


def test_las_hojas_se_ofrecen_por_su_nombre(crear):
    with pd.ExcelWriter(libro := io.BytesIO()) as hojas:
        for nombre, k in (("Lunes", 2), ("Martes", 3)):
            pd.DataFrame({"a": X, "b": k * X}).to_excel(hojas, sheet_name=nombre, index=False)
    (asistente := crear()).subir("libro.xlsx", libro.getvalue())
    assert list(asistente.sesion.menu("hoja")) == ["", "Lunes", "Martes"]
    asistente.elegir(hoja="Martes")
    assert asistente.ajuste.coeficientes == pytest.approx([0, 3])


def test_cada_control_cambia_el_modelo(crear):
    a, b, y, s = np.array([[1, 2, 3, 4, 6], [2, 1, 5, 3, 3], [3, 5, 9, 8, 14], [1, 2, 1, 3, 2]])
    asistente = crear({"a": a, "b": b, "y": y, "s": s}, y="y", sigma="s", modelo="polinomio")
    assert asistente.ajuste.coeficientes == pytest.approx(np.polyfit(a, y, 2, w=1 / s)[::-1])
    asistente.elegir(otras_x=["b"])
    assert "debe ser «Recta»" in visible(asistente) and asistente.ajuste is None
    asistente.elegir(modelo="recta", origen=True)
    esperado = np.linalg.lstsq(np.column_stack([a / s, b / s]), y / s)[0]
    assert asistente.ajuste.coeficientes == pytest.approx(esperado)
    asistente.elegir(y="a")
    assert "sin repetir" in visible(asistente)
    with pytest.raises(mc.ErrorDeDatos, match="no ofrece «z»"):
        asistente.elegir(y="z")


def test_barras_en_los_dos_ejes(crear):
    asistente = crear(sigma=IGUALES, error_y="0,2", sigma_x=IGUALES, error_x="0.1")
    esperado = optimize.least_squares(
        lambda a: (Y - a[0] - a[1] * X) / np.hypot(0.2, 0.1 * a[1]), [1, 2], xtol=1e-14
    )
    assert asistente.ajuste.coeficientes == pytest.approx(esperado.x, rel=1e-5)
    assert "York" in informe(asistente)


@pytest.mark.parametrize(
    ("clave", "f", "rotulo"),
    [
        ("ln", np.log, "ln d"),
        ("log10", np.log10, "log₁₀ d"),
        ("inverso", lambda v: 1 / v, "1/d (1/°C)"),
        ("inverso_kelvin", lambda v: 1 / (v + 273.15), "1/d (1/K)"),
        ("cuadrado", lambda v: v * v, "d² (°C²)"),
        ("raiz", lambda v: v**0.5, "√d (√°C)"),
    ],
)
def test_una_transformacion_cambia_el_rotulo_y_las_barras(crear, clave, f, rotulo):
    a = crear({"t": X, "d (°C)": Y}, transformar_y=clave, sigma=IGUALES, error_y=0.2).ajuste
    sigma = 0.2 * abs(f(Y + 1e-4) - f(Y - 1e-4)) / 2e-4
    assert a.coeficientes == pytest.approx(np.polyfit(X, f(Y), 1, w=1 / sigma)[::-1], rel=1e-5)
    assert a.nombre_y == rotulo and a.sigma == pytest.approx(sigma, rel=1e-5)
    assert TRANSFORMACIONES[clave].inversa(f(Y)) == pytest.approx(Y)


def test_se_resta_un_fondo_antes_de_transformar(crear):
    datos = {"t (s)": 100 + X, "N": 20 + 2 ** (12 - X)}
    asistente = crear(datos, restar_x=100, restar_y=20, transformar_y="ln", sigma=CONTEOS)
    a = asistente.ajuste
    assert (a.nombres_x, a.nombre_y) == (("t − 100 (s)",), "ln(N − 20)")
    assert a.coeficientes == pytest.approx(np.log(2) * np.array([12, -1]))
    assert a.sigma == pytest.approx(datos["N"] ** 0.5 / (datos["N"] - 20))
    asistente.elegir(lecturas="v = 276")
    assert asistente.resultados["v"].valor == pytest.approx(4)
    assert "A y se le restó 20" in informe(asistente)


def test_el_logaritmo_de_cero_nombra_la_fila_y_se_arregla_marcandola(crear):
    asistente = crear({"t": X, "N": [64, 32, 16, 8, 4, 2, 1, 0]}, transformar_y="ln")
    assert "en la fila 9. Márcala" in visible(asistente) and "fila 9 (8; 0)" in visible(asistente)
    asistente.elegir(fuera=["9:N"])
    assert asistente.ajuste.coeficientes[1] == pytest.approx(-np.log(2))
    assert "Fuera del ajuste: la fila 9" in informe(asistente)


@pytest.mark.parametrize("modelo", MODELOS)
def test_cada_modelo_da_un_informe_o_una_causa_sin_codigo(crear, modelo):
    asistente = crear(modelo=modelo)
    if asistente.ajuste:
        assert str(asistente.ajuste.expresion) in informe(asistente)
    assert not re.search(r"inesperado|\w=\S|\bnan\b", visible(asistente))


def test_un_modelo_tecleado_coincide_con_scipy(crear):
    def f(t, A, k, w):
        return A * np.exp(-k * t) * np.cos(w * t)

    t = np.linspace(0, 6, 40)
    y = f(t, 5, 0.3, 3.1) + np.random.default_rng(0).normal(0, 0.1, 40)
    asistente = crear({"t": t, "y": y}, modelo="propio", funcion="p0 exp(-p1 x) cos(p2 x)")
    asistente.elegir(inicial="4; 0,2; 3", formulas="T (s) = 2π/p2")
    p, C = optimize.curve_fit(f, t, y, [4, 0.2, 3])
    assert asistente.ajuste.covarianza == pytest.approx(C, rel=1e-3)
    assert asistente.resultados["T"].valor == pytest.approx(2 * np.pi / p[2])
    assert "y = p0 exp(−p1 x) cos(p2 x)" in informe(asistente)


def test_una_columna_de_texto_da_series_o_categorias(crear):
    datos = pd.DataFrame({"x": X, "y": Y + 3 * (X % 2), "metal": ["zinc", "cobre"] * 4})
    asistente = crear(datos, grupo="metal", nombres="; Cu", formulas="k = 1/a1", fuera=["2:y"])
    assert list(asistente.ajustes) == ["zinc", "Cu"]
    assert asistente.resultados["k (Cu)"].valor == pytest.approx(
        1 / np.polyfit(X[1::2], Y[1::2], 1)[0]
    )
    assert asistente.ajuste.coeficientes[1] == pytest.approx(np.polyfit(X[2::2], Y[2::2], 1)[0])
    assert "no bastan para afirmar" in informe(asistente)
    asistente.elegir(grupo="", otras_x=["metal"], fuera=[])
    r = smf.ols("y ~ x + metal", datos).fit()
    assert sorted(asistente.ajuste.errores) == pytest.approx(sorted(r.bse))
    assert "metal = zinc" in informe(asistente)
    datos = datos.rename(columns={"x": "F (N)", "y": "L (mm)"})
    asistente = crear(datos, otras_x=["metal"], formulas="salto = a2")
    assert asistente.resultados["salto"].unidad == "mm"


@pytest.mark.parametrize("metales", [["cobre", "zinc"] * 4, ["cobre", "zinc", "oro", "oro"] * 2])
def test_una_columna_de_texto_sola_compara_sus_medias(crear, metales):
    asistente = crear(datos := pd.DataFrame({"metal": metales, "y": Y}))
    r = smf.ols("y ~ metal", datos).fit()
    assert asistente.ajuste.coeficientes == pytest.approx(r.params.to_numpy())
    assert asistente.ajuste.errores == pytest.approx(r.bse.to_numpy())
    assert "Comparación de categorías" in informe(asistente)
    assert "se extrapola" not in informe(asistente)


def test_la_unidad_de_un_cuadrado_no_depende_de_los_valores(crear):
    assert crear({"t (s)": X % 2, "d": Y}, transformar_x="cuadrado").ajuste.nombres_x == (
        "t² (s²)",
    )


def test_la_muestra_de_la_segunda_serie_no_toma_las_barras_de_la_primera(crear):
    datos = {"t": X, "A": Y, "B": Y + 1, "s": X}
    asistente = crear(datos, y2="B", sigma=IGUALES, error_y=0.1, sigma2="s", lecturas="9")
    assert "hace falta el de una lectura" in visible(asistente)


def test_volver_a_leer_el_archivo_caduca_el_informe_guardado(crear):
    (asistente := crear()).guardar()
    Path("../datos.csv").write_text("t (s),d (m)\n1,5\n2,8\n3,11\n", "utf-8")
    asistente.elegir(archivo="datos.csv")
    assert "guárdalo otra vez" in visible(asistente)


def test_las_formulas_encadenadas_conservan_la_correlacion(crear):
    lineas = "m = 2.5 ± 0.1 kg\nt0 = -a0/a1\np (kg·m/s) = m a1\notra = t0*a1\nv (km/h) = a1"
    r, (_, b) = crear(formulas=lineas).resultados, np.polyfit(X, Y, 1)[::-1]
    modelo = sm.OLS(Y, sm.add_constant(X)).fit()
    gradiente = np.array([-1 / b, modelo.params[0] / b**2])
    assert r["t0"].error == pytest.approx(np.sqrt(gradiente @ modelo.cov_params() @ gradiente))
    assert r["p"].error == pytest.approx(np.hypot(0.1 * b, 2.5 * modelo.bse[1]))
    assert (r["t0"].unidad, r["p"].avisos) == ("s", ()) and "sale en m/s" in r["v"].avisos[0]
    assert r["otra"].error == pytest.approx(modelo.bse[0])  # Es −a0.


def test_una_constante_puede_ser_una_formula(crear):
    r = crear(formulas="k = 4*pi^2\ng = k/a1").resultados
    assert r["g"].valor == pytest.approx(4 * np.pi**2 / np.polyfit(X, Y, 1)[0])
    assert r["k"].error == 0 < r["g"].error


def test_se_calibra_con_x_transformada_y_se_avisa_si_extrapola(crear):
    datos = {"c (M)": 10**-X, "E (mV)": Y}
    r = crear(datos, transformar_x="log10", lecturas="a = 10,1; 9,9\n18").resultados
    b, a = np.polyfit(-X, Y, 1)
    assert (r["a"].valor, r["a"].unidad) == (pytest.approx(10 ** ((10 - a) / b)), "M")
    assert not r["a"].avisos and "Extrapolación" in r["muestra2"].avisos[0]


@pytest.mark.parametrize(
    ("controles", "causa"),
    [
        ({"formulas": "g = a7"}, "qué es «a7»"),
        ({"formulas": "a1 = 3"}, "ya está en uso"),
        ({"formulas": "m = 3 kg\nh = 2 m"}, "una unidad o una cantidad"),
        ({"formulas": "g = 2 a7"}, "qué es «a7»"),
        ({"modelo": "propio", "funcion": "p0*x", "inicial": "1 2"}, "no usa p1"),
        ({"modelo": "logaritmico", "transformar_x": "ln"}, "en la fila 2"),
        ({"formulas": "g = 1/0"}, "finito"),
        ({"formulas": "a1\n" * 31}, "30 renglones"),
        ({"lecturas": "0.4,0.5"}, "no es un número"),
        ({"lecturas": "4 ± 1"}, "Quita el ±"),
        ({"limites": True, "transformar_x": "ln"}, "sin transformaciones"),
        ({"sigma": CONTEOS}, "solo vale para conteos"),
        ({"sigma": IGUALES}, "«Error de y»"),
        ({"transformar_x": "inverso_kelvin"}, "no está en °C"),
        ({"grupo": "t"}, "8 valores distintos"),
    ],
)
def test_con_un_error_a_la_vista_no_se_guarda_nada(crear, controles, causa):
    asistente = crear(**controles)
    assert causa in visible(asistente)
    with pytest.raises(mc.ErrorDeDatos, match="Aún no hay informe"):
        asistente.guardar()


@pytest.mark.parametrize(
    ("contenido", "frase"),
    [
        (b"", "vacío"),
        (b"\x89PNG\0\0\0\1\2", "binario"),
        (b"x\n1\n2\n3\n", "otra para y"),
        (b"x,<i>y\n1,2\n2,<i>no\n3,4\n4,5\n5,7\n", "«<i>no» no es"),
        (b'x,<i>"y\n1,2\n2,3\n3,5\n', '<i>"y'),
    ],
)
def test_lo_que_trae_el_archivo_se_explica_y_sigue_siendo_texto(crear, contenido, frase):
    (asistente := crear()).subir("<i>.csv", contenido)
    assert frase in visible(asistente) and "<i>" not in asistente.formulario + asistente.panel


def test_el_modelo_sigue_al_archivo_corregido_pero_no_a_otro(crear):
    asistente = crear(b"t,v,d\n1,0,1\n2,0,40\n3,0,9\n4,1,16\n", y="d", modelo="polinomio")
    asistente.elegir(origen=True, fuera=["3:d"], formulas="g = 2*a2")
    asistente.subir("caida.csv", b"t,v,d\n1,0,1\n2,0,4\n3,0,9\n4,1,16\n")
    assert asistente.resultados["g"].valor == pytest.approx(2) and len(asistente.ajuste.y) == 4
    asistente.guardar()
    asistente.subir("ohm v1.2.csv", b"i,v\n1,3\n2,5\n3,7\n")
    assert asistente.ajuste.coeficientes == pytest.approx([1, 2]) and not asistente.resultados
    asistente.guardar()
    assert {r.name for r in Path().iterdir()} == {"informe_caida.html", "informe_ohm_v1_2.html"}


def test_cada_archivo_mide_sus_fechas_en_una_unidad_a_su_escala(crear):
    asistente = crear()
    for fechas, pendiente in [
        ("13/03/2026|15/03/2026|17/03/2026", 1 / 2),
        ("13/03/2026 09:00|13/03/2026 13:00|13/03/2026 17:00", 1 / 4),
        ("13/03/2026 09:00:05|13/03/2026 09:00:15|13/03/2026 09:00:25", 1 / 10),
        ("2000-01-01|2005-01-01|2010-01-01", 1 / 5),
    ]:
        filas = [f"{fecha};{i}" for i, fecha in enumerate(fechas.split("|"))]
        asistente.subir("fechas.csv", "\n".join(["Fecha;h", *filas]).encode())
        assert asistente.ajuste.coeficientes[1] == pytest.approx(pendiente)
        assert "se convirtió en" in informe(asistente)
        asistente.elegir(tiempo="min")
        assert "min" in asistente.ajuste.nombres_x[0]


def test_guardar_dice_la_verdad_y_solo_sobrescribe_con_permiso(crear):
    asistente, ruta = crear(nombre="Práctica 2.1"), Path("Práctica 2.1.html")
    asistente.guardar()
    asistente.guardar()
    primero = ruta.read_bytes()
    assert "Se guardó" in visible(asistente)
    asistente.elegir(coma=True)
    assert "otra vez" in visible(asistente) and "Descargar" not in visible(asistente)
    asistente.guardar()
    assert "marca «Sobrescribir»" in visible(asistente) and ruta.read_bytes() == primero
    asistente.elegir(sobrescribir=True)
    asistente.guardar()
    r = sm.OLS(Y, sm.add_constant(X)).fit()
    assert f"{r.params[1]:.3f} ± {r.bse[1]:.3f}".replace(".", ",") in ruta.read_text("utf-8")
    assert not asistente.valores["sobrescribir"]
    asistente.elegir(nombre="../a:b", formato=".zip")
    asistente.guardar()
    assert "informe.tex" in zipfile.ZipFile(".._a_b.zip").namelist()


def test_el_documento_de_word_trae_los_mismos_numeros(crear):
    practica = pendulo()
    controles = {"transformar_y": "cuadrado", "fuera": ["8:T (s)"], "formulas": "g = 4π²/a1"}
    controles |= {"motivo": practica.controles["Motivo"], "formato": ".docx", "nombre": "p"}
    mc.explorar_archivo(practica.guardar("p.xlsx"), **controles).guardar()
    documento = docx.Document("p.docx")
    partes = [
        " ".join(c.text for f in b.rows for c in f.cells) if hasattr(b, "rows") else b.text
        for b in documento.iter_inner_content()
    ]
    practica.revisar("\n".join(partes))
    assert len(documento.inline_shapes) == 2


def test_no_propone_como_x_el_numero_de_la_medida(crear):
    ajuste = crear({"N.º": range(1, 9), "m (g)": 50 * X, "L (cm)": Y}).ajuste
    assert ajuste.coeficientes == pytest.approx(np.polyfit(50 * X, Y, 1)[::-1])


def test_lo_que_no_depende_del_ajuste_sale_una_vez_y_con_su_propio_error(crear):
    lineas = "d = 0.50 +- 0.01 mm\nS = pi*d^2/4\nrho = S*a1"
    asistente = crear({"t": X, "A": Y, "B": Y**1.1}, y2="B", formulas=lineas)
    r = asistente.resultados
    assert [uno.nombre for uno in asistente.sesion.resultados] == ["S", "rho (A)", "rho (B)"]
    assert (r["S"].valor, r["S"].error) == pytest.approx((np.pi / 16, np.pi / 400))
    assert (r["S"].unidad, r["S"].gl) == ("mm²", np.inf)
    assert "π·d^2/4" in informe(asistente) and "d = 0.50 ± 0.01 mm" in informe(asistente)


def test_un_nombre_de_varias_palabras_sirve_en_las_formulas(crear):
    lineas = "T1/2 = 3*Muestra 1\nu = T1/2 - Muestra 12\nL = 6\ng = 3\nL/g = 2\nv = L/g^2"
    r = crear(lecturas="Muestra 1 = 8\nMuestra 12 = 10", formulas=lineas).resultados
    b, a = np.polyfit(X, Y, 1)
    assert r["u"].valor == pytest.approx((3 * (8 - a) - (10 - a)) / b)
    assert r["v"].valor == pytest.approx(6 / 9)


def test_una_muestra_bajo_los_limites_lo_dice(crear):
    modelo = sm.OLS(Y, sm.add_constant(X)).fit()
    lecturas = "\n".join(str(modelo.params[0] + k * modelo.scale**0.5) for k in (3.2, 3.4, 10.1))
    r = crear(lecturas=lecturas, limites=True).resultados
    una, otra, ultima = (" ".join(r[f"muestra{i}"].avisos) for i in (1, 2, 3))
    assert "no detectado" in una and "de cuantificación" in otra and "límite" not in ultima


@pytest.mark.parametrize(("corriente", "avisa"), [("A", False), ("mA", True)])
def test_una_unidad_con_nombre_propio_no_es_otra_unidad(crear, corriente, avisa):
    r = crear({f"I ({corriente})": X, "U (V)": Y}, formulas="R (Ω) = a1").resultados
    assert bool(r["R"].avisos) == avisa


def test_una_errata_no_hace_que_se_culpe_a_la_columna_de_rotulos(crear):
    asistente = crear(b"Tubo,c,A\nP0,0,0.01\nP1,1o,0.1\nP2,2,0.22\nP3,3,0.29\nP4,4,0.41\n")
    assert "(celda B3), «1o»" in visible(asistente)
