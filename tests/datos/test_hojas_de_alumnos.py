"""Hojas como las de una práctica de laboratorio. Cada una se prueba como xlsx y como CSV."""

import re

import openpyxl
import pytest

from minicuadrados import ErrorDeDatos, cargar, columnas, leer, ruta_de

X, Y = [10, 20, 30, 40, 50, 60], [2.1, 3.9, 6.2, 8.1, 9.8, 12.3]


def filas(plantilla, al_lado=(), cuales=range(6)):
    """Una línea por punto, con {i}, {x} y {y}; `al_lado` añade celdas a las primeras."""
    lineas = [plantilla.format(i=k + 1, x=X[k], y=Y[k], z=round(Y[k] * 2, 1)) for k in cuales]
    return "".join(f"{t}{''.join(al_lado[k : k + 1])}\n" for k, t in enumerate(lineas))


XY, IXY, EXY = filas("{x}|{y}"), filas("{i}|{x}|{y}"), filas("m{i}|{x}|{y}")
UNA_VEZ = {
    # Lo que hay debajo
    "media pegada": f"x|y\n{XY}35|7.0666667",
    "media redondeada": f"x|y\n{XY}35|7.1",
    "media y desviación": f"x|y\n{XY}35|7.07\n18.7|3.78",
    "suma pegada": f"x|y\n{XY}210|42.4",
    "suma y media": f"x|y\n{XY}210|42.4\n35|7.07",
    "suma aparte": f"x|y\n{XY}\n210|42.4",
    "sumas de la tabla de clase": "i|x|y|2y\n" + filas("{i}|{x}|{y}|{z}") + "Σ|210|42.4|84.8",
    "media con la numeración arrastrada": f"n|x|y\n{IXY}7|35|7.07",
    "media sin rótulo": f"n|x|y\n{IXY}|35|7.07",
    "media de una sola columna": f"x|y\n{XY}|7.07",
    "rótulo a la derecha": f"x|y\n{XY}35|7.07|promedios",
    "rótulo al margen": "|x|y\n" + filas("|{x}|{y}") + "Incertidumbre|1|0.1",
    "rótulo desconocido al margen": "|x|y\n" + filas("|{x}|{y}") + "Δ|1|0.1",
    "rótulo desconocido": f"n|x|y\n{IXY}u|1|0.1",
    "rótulo desconocido entre nombres": f"n|x|y\n{EXY}u|1|0.1",
    "x barra": f"n|x|y\n{EXY}x̄|35|7.07\ns|18.7|3.78\nu|7.6|1.54",
    "error entre nombres": f"n|x|y\n{EXY}Error|1|0.1",
    "incertidumbre sin rótulo": f"x|y\n{XY}\n1|0.1",
    "incertidumbre con signo": f"x|y\n{XY}±1|±0.1",
    "incertidumbre arriba": f"x|y\n±1|±0.1\n{XY}",
    "incertidumbre arriba con rótulo": f"n|x|y\nIncertidumbre|1|0.1\n{IXY}",
    "incertidumbre pegada": f"x|y\n{XY}1|0.1",
    "incertidumbre bajo las unidades": f"n|x|y\n|g|cm\n|1|0.1\n{IXY}",
    "cuenta y sumas": f"n|x|y\n{IXY}6|210|42.4",
    "máximo y mínimo": f"n|x|y\n{IXY}|60|12.3\n|10|2.1",
    "medias y una suma": "x|y|z\n" + filas("{x}|{y}|{z}") + "35|7.07|84.8",
    "muestra problema": f"x|y\n{XY}Muestra|5.5",
    "pendiente y ordenada": f"x|y\n{XY}\nm|0.2\nb|0.01\nR2|0.998",
    "resultados con encabezado": f"x|y\n{XY}\npendiente|ordenada\n0.2|0.01",
    "resultados pegados": f"x|y\n{XY}pendiente|ordenada\n0.2|0.01",
    "estimación lineal": f"x|y\n{XY}\n0.2017|0.0067\n0.0046|0.18\n0.9979|0.19\n1900|4\n71.2|0.15",
    "cálculos con título": f"x|y\n{XY}\nCálculos\n12|3.3\n14|4.4\n16|5.5",
    "otra tabla debajo": f"x|y\n{XY}\nt|v\n{XY}",
    "otra tabla con los mismos nombres": f"Resorte A\nx|y\n{XY}\nResorte B\nx|y\n{XY}",
    "notas": f"x|y\n{XY}\nConclusión: la recta ajusta bien\nTemperatura|22\nFecha|12/03/2024",
    "numeración sobrante": f"n|x|y\n{IXY}7\n8\n9",
    "plantilla sin llenar": f"n|x|y\n{IXY}7|0|0\n8|0|0",
    "cuenta y media": f"x|y\n{XY}6|7.07",
    "solo las desviaciones": f"x|y\n{XY}18.71|3.78",
    "media, mínimo y máximo": f"x|y\n{XY}35|7.07\n10|2.1\n60|12.3",
    "sumas y un cálculo": "x|y|z\n" + filas("{x}|{y}|{z}") + "210|42.4|4.95",
    "la recta, sin rótulos": f"x|y\n{XY}0.2017|0.00667",
    "medias por grupo": "g|x|y\n"
    + (filas("A|{x}|{y}", (), range(3)) + "Media A|20|4.07\n")
    + (filas("B|{x}|{y}", (), range(3, 6)) + "Media B|50|10.07"),
    "la misma en otras unidades": f"x|y\n{XY}\n"
    + "".join(f"{x / 1000}|{y / 10:.2f}\n" for x, y in zip(X, Y, strict=True)),
    "incertidumbre grande aparte": f"x|y\n{XY}\n2|1.5",
    # Lo que hay arriba
    "portada": f"Universidad\nPráctica|3\nNombre:|Ana\nFecha:|12/03/2024\n\nx|y\n{XY}",
    "constantes arriba": f"Constante|Valor|Error\nm|5|0.1\ng|9.8|0.01\nL|2|0.1\n\nx|y\n{XY}",
    "constantes pegadas": f"masa|0.25\ng|9.81\nx|y\n{XY}",
    "título centrado": f"|Tabla 1\nn|x|y\n{IXY}",
    "título entre nombres y datos": f"x|y\nCon la regla\n{XY}",
    "unidades": f"n|x|y\n|g|cm\n{IXY}",
    "unidades raras": f"x|y\ngotas|UFC/mL\n{XY}",
    "unidades aparte": f"x|y\n\n(g)|(cm)\n\n{XY}",
    "unidades con rótulo": f"Magnitud|x|y\nUnidad|g|cm\n{IXY}",
    "tres pisos": f"Masa|Alargamiento\nx|y\n(g)|(cm)\n{XY}",
    "encabezado combinado": "x|Lecturas|\n|y|z\n" + filas("{x}|{y}|{z}"),
    "lejos de A1": "\n" * 7 + "||||x|y\n" + filas("||||{x}|{y}"),
    # Lo que hay al lado
    "constantes a la derecha": "x|y||g|9.81\n" + filas("{x}|{y}", ["||m|0.2", "||Promedio|3"]),
    "constantes pegadas a la derecha": "x|y|g|9.81\n" + filas("{x}|{y}", ["|m|0.2", "|k|3"]),
    "constantes a la izquierda": "g|9.8||x|y\nTotal|3||10|2.1\n"
    + filas("|||{x}|{y}", (), range(1, 6)),
    "lista larga a la izquierda": "Dato|Valor||x|y\n" + filas("Total|{z}||{x}|{y}"),
    "comentarios": "x|y|Notas\n" + filas("{x}|{y}", ["", "|Suma total dudosa", "|promedio de 3"]),
    "vecina más larga": "x|y||t|v\n" + filas("{x}|{y}||{i}|{z}") + "35|7.07||7|1\n|||8|2\n|||9|5",
    "vecina más corta": "t|v||x|y\n1|2||10|2.1\n2|4||20|3.9\n3|7||30|6.2\nMedia|4.3||40|8.1\n"
    + filas("|||{x}|{y}", (), [4, 5]),
    "vecina desfasada": "x|y\n" + filas("{x}|{y}", ["", "||a|b", "||1|2", "||2|3", "||3|5"]),
    "columnas separadas": "x||y\n" + filas("{x}||{y}") + "\n35||7.07",
    "rótulos separados": "n||x|y\n" + filas("p{i}||{x}|{y}") + "Promedio||35|7.07",
    # Lo que hay en medio
    "a doble espacio": "x|y\n" + XY.replace("\n", "\n\n"),
    "un hueco al final": "x|y\n" + filas("{x}|{y}", (), range(5)) + "\n60|12.3",
    "un hueco al principio": "x|y\n10|2.1\n\n" + filas("{x}|{y}", (), range(1, 6)),
    "una nota en medio": "x|y\n" + XY.replace("40|", "Cambio de escala\n40|"),
    "sin los últimos rótulos": "n|x|y\n" + IXY.replace("5|50", "|50").replace("6|60", "|60"),
    "categoría Media": "n|x|y\n" + EXY.replace("m2", "Media").replace("m6", "Media"),
    "acostada": "Tabla 1\nx|" + "|".join(map(str, X)) + "\ny|" + "|".join(map(str, Y)),
    "acostada con promedios": "n|1|2|3|4|5|6|Promedio\nx|10|20|30|40|50|60|35\ny|"
    + "|".join(map(str, [*Y, 7.07])),
    "acostada con numeración y unidades": "n||1|2|3|4|5|6\nx|g|10|20|30|40|50|60\ny|cm|"
    + "|".join(map(str, Y)),
}
DOS_VECES = {
    "tras una fila en blanco": f"x|y\n{XY}\n{XY}",
    "con el encabezado repetido": f"x|y\ng|cm\n{XY}\n\nx|y\ng|cm\n{XY}",
    "con títulos": f"Ensayo 1\nx|y\n{XY}\nEnsayo 2\nx|y\n{XY}",
    "con subtítulos": f"x|y\nIda\n{XY}\nVuelta\n{XY}",
    "con sus promedios": f"n|x|y\n{IXY}Promedio|35|7.07\n{IXY}Promedio|35|7.07",
    "con sus promedios entre nombres": f"n|x|y\n{EXY}Media|35|7.07\n{EXY}Media|35|7.07",
    "con promedios sin rótulo": f"n|x|y\n{IXY}|35|7.07\n\n{IXY}|35|7.07",
    "con promedios sin rótulo ni hueco": f"n|x|y\n{IXY}|35|7.07\n{IXY}|35|7.07",
    "con promedios aparte": f"x|y\n{XY}\n35|7.07\n\n{XY}\n35|7.07",
    "con el nombre una sola vez": "serie|x|y\nA" + filas("|{x}|{y}") + "\nB" + filas("|{x}|{y}"),
}


def guardar(hoja, ruta):
    celdas = [linea.split("|") for linea in hoja.removesuffix("\n").split("\n")]
    if ruta.suffix == ".csv":  # como lo exporta una hoja en español
        ancho = max(map(len, celdas))
        texto = "".join(";".join(f + [""] * (ancho - len(f))) + "\r\n" for f in celdas)
        ruta.write_bytes(re.sub(r"(?<=\d)\.(?=\d)", ",", texto).encode("utf-8-sig"))
        return ruta
    libro = openpyxl.Workbook()
    for fila in celdas:
        libro.active.append([float(c) if re.fullmatch(r"-?[\d.]+", c) else c or None for c in fila])
    libro.save(ruta)
    return ruta


@pytest.mark.parametrize("formato", ["xlsx", "csv"])
@pytest.mark.parametrize("caso", UNA_VEZ | DOS_VECES)
def test_entran_todas_las_mediciones_y_solo_ellas(caso, formato, tmp_path):
    tabla = leer(guardar((UNA_VEZ | DOS_VECES)[caso], tmp_path / f"hoja.{formato}"))
    x, y = columnas(tabla, "x", "y")
    veces = 2 if caso in DOS_VECES else 1
    assert (x.tolist(), y.tolist()) == (X * veces, Y * veces)


@pytest.mark.parametrize(
    ("hoja", "nombres"),
    [
        (UNA_VEZ["unidades"], ["n", "x (g)", "y (cm)"]),
        (UNA_VEZ["unidades raras"], ["x gotas", "y UFC/mL"]),
        (UNA_VEZ["tres pisos"], ["Masa x (g)", "Alargamiento y (cm)"]),
        (UNA_VEZ["título centrado"], ["n", "x", "y"]),
        (UNA_VEZ["constantes pegadas a la derecha"], ["x", "y"]),
        ("L (m)|Tiempo (s)|\n|1|2\n" + IXY, ["L (m)", "Tiempo 1 (s)", "Tiempo 2 (s)"]),
        ("L|20 °C|35 °C\n" + IXY, ["L", "20 °C", "35 °C"]),
        ("|Ensayo|\nL|1|2\n" + IXY, ["L", "Ensayo 1", "Ensayo 2"]),
        ("L|Tiempos|\nm|s|s\n" + IXY, ["L (m)", "Tiempos (s) [1]", "Tiempos (s) [2]"]),
        ("A|||B\nx|y||x|y\n" + filas("{x}|{y}||{x}|{z}"), ["A x", "A y", "B x", "B y"]),
    ],
)
def test_nombres(hoja, nombres, tmp_path):
    tabla = leer(guardar(hoja, tmp_path / "hoja.xlsx"))
    assert (list(tabla.columns), len(tabla)) == (nombres, 6)


@pytest.mark.parametrize(
    "texto",
    [
        "10;2\n20;4\n30;6\n40;8\n50;10\n40;8\n30;6",
        "10;2.1\n10;2.3\n10;2.2\n\n20;4.1\n20;3.9\n20;4",
        "1;1\n10;10.2\n100;99\n\n1000;1003",
        "10;2.1\n20;4\n30;6.2\n40;7.9\n0;0",
        "1;2\n2;4\n3;6\n6;12",
        "1;2\n2;4\n3;5\n4;0\n5;0",
        "3;6\n2;4\n1;2\n0;0\n0;0",
        "0;1\n0.5;1.5\n1;3\n1.5;5.5\n2;9",
        "0.6;0.12\n0.2;0.04\n0.1;0.02\n0.3;0.06\n0.7;0.14\n0.5;0.1\n0.4;0.08",
        "10;2\n8;1.6\n6;1.2\n4;0.8\n2;0.4\n0.1;0.02",
        "100;20\n200;41\n300;59\n400;80\n\n1;0.2\n2;0.4\n3;0.6\n4;0.8",
    ],
)
def test_mediciones_que_podrian_parecer_un_resumen(texto):
    assert len(leer(f"x;y\n{texto}")) == len(texto.split())


@pytest.mark.parametrize("media", ["25.1;5.1", "25.08;5.08"])
def test_una_media_con_menos_decimales_que_su_columna_queda_fuera(media):
    tabla = leer(f"x;y\n10.02;2.113\n20.11;4.046\n30.04;6.172\n40.16;7.9815\n{media}")
    assert len(tabla) == 4 and tabla.attrs["origen"].omitidas == (6,)


@pytest.mark.parametrize("hoja", ["0.5;0.1\n{}", "{}0.5;0.1", "{}320;107.25"])
def test_fila_ajena_en_una_tabla_sin_orden(hoja):
    tabla = leer("T;P\n" + hoja.format("310;104\n300;101\n340;114\n330;110\n"))
    assert tabla["T"].tolist() == [310, 300, 340, 330] and len(tabla.attrs["origen"].omitidas) == 1


def test_columnas_alineadas_a_ratos_con_espacios_y_a_ratos_con_tabuladores():
    tabla = leer("d (m) F (N)\n0.5  1.5\n1.5\t 2.25\n2.5\t 3.5\n3.5\t 4.75\n")
    assert tabla.to_dict("list") == {"d (m)": [0.5, 1.5, 2.5, 3.5], "F (N)": [1.5, 2.25, 3.5, 4.75]}


def test_las_sumas_se_reconocen_a_cualquier_escala():
    filas = [f"{x}e-12;{y}e-9" for x, y in zip([*X, 210], [*Y, 42.4], strict=True)]
    assert leer("\n".join(["C;q", *filas])).attrs["origen"].omitidas == (8,)


@pytest.mark.parametrize(("hoja", "fila"), [("1 2.5\n{}", 2), ("{}5 7.5", 5), ("{}±1,±0.1", 5)])
def test_una_fila_de_cifras_que_queda_fuera_se_nombra(hoja, fila):
    tabla = leer("x,y\n" + hoja.format("2,3.5\n3,4.1\n4,6\n"))
    assert (len(tabla), tabla.attrs["origen"].omitidas) == (3, (fila,))


def test_una_celda_combinada_vale_para_sus_repeticiones(tmp_path):
    hoja = "x|y|media\n1|2.1|2\n|1.9\n2|4.2|4.1\n|4\n3|6.1|6\n|5.9"
    libro = openpyxl.load_workbook(ruta := guardar(hoja, tmp_path / "hoja.xlsx"))
    for rango in ("A2:A3", "A4:A5", "A6:A7", "C2:C3", "C4:C5", "C6:C7"):
        libro.active.merge_cells(rango)
    libro.save(ruta)
    assert columnas(leer(ruta), "x", "y")[0].tolist() == [1, 1, 2, 2, 3, 3]
    assert columnas(leer(ruta), "x", "media")[1].tolist() == [2, 4.1, 6]


def test_el_rango_que_sugiere_el_aviso_lee_la_otra_tabla(tmp_path):
    (*_, aviso) = leer(ruta_de("muestra_resortes.xlsx")).attrs["origen"].avisos
    assert aviso.datos == {"leido": "A2:C9", "rango": "A14:C21"}
    ruta = guardar(UNA_VEZ["otra tabla debajo"], tmp_path / "hoja.xlsx")
    with pytest.raises(ErrorDeDatos, match='no tiene la columna «t».*rango="A9:B15"'):
        columnas(leer(ruta), "t", "v")
    assert leer(ruta, rango="A9:B15").to_dict("list") == {"t": X, "v": Y}


@pytest.mark.parametrize(
    "pie",
    [
        "35;7",
        "40;7",
        "35;10",
        "210;7.07",
        "\n10;0.08\n20;-0.14\n30;0.14\n40;0.02\n50;-0.29\n60;0.19",
        "10;0.08\n20;-0.14\n30;0.14\n40;0.02\n50;-0.29\n60;0.19",
        "\n10;2.02\n20;4.04\n30;6.06\n40;8.08\n50;10.09\n60;12.11",
    ],
)
def test_ni_una_media_muy_redondeada_ni_los_residuos_ni_la_recta_son_mediciones(pie):
    tabla = leer("x;y\n" + XY.replace("|", ";") + pie)
    assert tabla.to_dict("list") == {"x": X, "y": Y} and tabla.attrs["avisos"]


@pytest.mark.parametrize(
    "archivo",
    [
        b"x;y\n3;6.1\n5;9.8\n1;2.2\n6;12.1\n2;3.9\n7;14.3\n4;8.1\n",  # la media, o el punto central
        b"x;y\n1;2.1\n2;3.9\n3;6.2\n4;8.1\n5;9.8\n6;12.3\n7;1",
        b"x;y\n1;2.10\n2;3.92\n3;6.24\n4;8.11\n5;9.80\n6;12.31\n7;14.",
        b"x;y\n1;210\n2;392\n3;624\n4;811\n5;980\n6;1231\n7;14",
    ],
)
def test_si_la_ultima_fila_es_dudosa_se_pregunta_y_las_dos_opciones_sirven(archivo):
    with pytest.raises(ErrorDeDatos, match=r'fila 8 .*omitir=\[8\].*rango="A1:B8"'):
        leer(archivo)
    assert (len(leer(archivo, omitir=[8])), len(leer(archivo, rango="A1:B8"))) == (6, 7)


@pytest.mark.parametrize(
    "valores", ["2.1 3.9 6.2 8", "2.10 3.92 6.21 8.13 10.1", "90.5 60.2 41.3 16.5 3", "11 10 11 8"]
)
def test_un_archivo_tecleado_no_necesita_el_ultimo_salto(valores):
    texto = "x;y" + "".join(f"\n{x};{y}" for x, y in enumerate(valores.split(), 1))
    assert leer(texto.encode())["y"].tolist() == list(map(float, valores.split()))


def test_un_ultimo_numero_corto_se_duda_en_una_columna_de_formato_fijo():
    texto = "t;v" + "".join(f"\n{t};{10 + 0.35 * t:.2f}" for t in range(40))
    with pytest.raises(ErrorDeDatos, match="puede estar cortada"):
        leer(texto[:-1].encode())
    assert len(leer(f"{texto[:-1]}\n".encode())) == len(leer(texto.encode())) == 40


def test_con_un_rango_entero_solo_sale_lo_que_lleva_etiqueta():
    texto = UNA_VEZ["medias por grupo"].replace("|", ";")
    assert leer(texto, rango="A1:C9")["x"].tolist() == X


@pytest.mark.parametrize("nombre", ["cuatro_puntos", "seis_puntos", "hald", "anscombe", "frenado"])
def test_los_datos_del_curso_se_leen_enteros(nombre):
    assert leer(ruta_de(f"{nombre}.csv")).to_dict("list") == cargar(nombre).to_dict("list")


def test_una_columna_vacia_es_de_numeros():
    assert leer("x;y;z\n1;2.5;\n2;3.5;\n")["z"].dtype == float


def test_omitir_una_medicion_no_convierte_la_media_en_otra():
    tabla = leer(UNA_VEZ["media pegada"].replace("|", ";"), omitir=3)
    assert tabla["x"].tolist() == [10, 30, 40, 50, 60]


def test_un_nombre_que_empieza_como_una_etiqueta_sigue_siendo_una_fila():
    assert len(leer("vía;x;y\nTúnel;1;5\nPuente;7;2\nDesvío;3;9\nCurva;4;1")) == 4


def test_en_una_tabla_acostada_tambien_se_omiten_filas():
    tabla = leer("x;1;2;3;4;5\nz;9;9;8;9;7\ny;2;4;7;8;9", omitir=2)
    assert tabla.to_dict("list") == {"x": [1, 2, 3, 4, 5], "y": [2, 4, 7, 8, 9]}


def test_una_serie_de_diluciones_no_acaba_en_su_pendiente_y_su_ordenada():
    texto = "x;y\n100000;98469\n10000;10043\n1000;1013\n100;101\n10;10\n1;1\n0.1;0"
    assert len(leer(texto)) == 7


@pytest.mark.parametrize("molde", ["muestra_{}", "lote ñ{0}-{0}", "código {:025}", '"a; {}"'])
def test_los_rotulos_con_cifras_se_leen_tal_cual(molde):
    rotulos = [molde.format(i**3 % 301) for i in range(400)]
    tabla = leer("id;x;y\n" + "".join(f"{r};{i};{i * i % 97}.5\n" for i, r in enumerate(rotulos)))
    assert tabla["id"].tolist() == [r.strip('"') for r in rotulos]
