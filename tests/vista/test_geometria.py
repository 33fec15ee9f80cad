"""El deslizador de la proyección da los valores de la cuenta a mano."""

import pytest

from minicuadrados import explorar_proyeccion


@pytest.mark.parametrize(
    ("a", "Se", "angulo"), [(1, "10.00", 45), (2, "5.00", 90), (3, "10.00", 135)]
)
def test_el_angulo_es_recto_justo_en_el_minimo(a, Se, angulo):
    deslizador = explorar_proyeccion()
    texto = deslizador.fotograma(deslizador.mandos[0].valores.index(a)).texto
    assert f"Se = {Se}" in texto and f" {angulo}°" in texto
