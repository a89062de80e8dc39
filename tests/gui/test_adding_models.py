from mdsgui.models.encoders import encoders_are_installed


def test_adds_models_from_a_folder(analyst, installed_models, tmp_path, monkeypatch):
    monkeypatch.setenv("MDSGUI_DATA", str(tmp_path))
    assert not encoders_are_installed()
    analyst.menu("Add models from folder", installed_models)
    assert encoders_are_installed()
