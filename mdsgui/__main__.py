from mdsgui.cli import main

main()
