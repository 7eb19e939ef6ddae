import json

from dudo._cli import main

POSITION = (
    "advise --hand 55 --dice 1 2 3 --history 1x3 --rules perudo-boxed "
    "--palifico-change veterans --palifico-round --json"
)


def test_advise_lets_a_veteran_who_won_a_die_back_change_the_face(capsys):
    def faces(*flags):
        assert main([*POSITION.split(), *flags]) == 0
        return {action[-1] for action in json.loads(capsys.readouterr().out)["values"]}

    assert "5" not in faces()
    assert "5" in faces("--had-palifico", "2")
    assert main([*POSITION.split(), "--had-palifico", "0"]) == 2
    assert "from 1, the opener, to 3" in capsys.readouterr().err
