# Notebooks are read as code.
# Expected results are model-labelled.

- id: field-notebook-import
  why: A function is renamed while a committed notebook still imports it by its old name.
  base:
    rain/__init__.py: ''
    rain/stats.py: |
      def wettest(days):
          return max(days)
    dashboard.ipynb: |
      {"nbformat": 4, "nbformat_minor": 5,
       "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
       "cells": [{"id": "a", "cell_type": "code", "execution_count": null, "metadata": {}, "outputs": [],
                  "source": ["from rain.stats import wettest\n", "print(wettest([1, 9]))"]}]}
  head:
    rain/stats.py: |
      def peak(days):
          return max(days)
  verdict: broken
  findings:
    - [dangling-reference, dashboard.ipynb, 4, '`wettest` in rain/stats.py was renamed to `peak`']

- id: call-in-a-later-cell
  why: The line is the file's own.
  base:
    rain.py: |
      def peak(days):
          return max(days)
    a.ipynb: |
      {
       "cells": [
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "%matplotlib inline\n",
          "import rain"
         ]
        },
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "%%time\n",
          "rain.peak([1])"
         ]
        }
       ],
       "metadata": {
        "kernelspec": {
         "language": "python"
        }
       }
      }
  head:
    rain.py: |
      def peak(days, unit):
          return max(days)
  verdict: broken
  findings:
    - [broken-call, a.ipynb, 16, this call of `peak` does not pass `unit`]

- id: magics
  why: They are no syntax errors, and may bind any name.
  base:
    rain.py: |
      def peak(days):
          return max(days)
  head:
    a.ipynb: |
      {
       "cells": [
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "files = !ls \\\n",
          "  -l\n",
          "%run setup.py\n",
          "if files:\n",
          "    !echo hi\n",
          "len?"
         ]
        },
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "%%bash\n",
          "for f in *; do echo $f; done"
         ]
        },
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "print(from_setup % 2)\n",
          "x = (1\n",
          "  % 2\n",
          "  != 3)"
         ]
        }
       ],
       "metadata": {
        "kernelspec": {
         "language": "python"
        }
       }
      }
  verdict: held

- id: not-json
  why: It does not parse, and no error rests on it.
  base:
    rain.py: |
      def peak(days):
          return max(days)
    a.ipynb: |
      {
       "cells": [
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "from rain import peak"
         ]
        }
       ],
       "metadata": {
        "kernelspec": {
         "language": "python"
        }
       }
      }
  head:
    a.ipynb: |
      <<<<<<< HEAD
      {
       "cells": [
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "from rain import peak"
         ]
        }
       ],
       "metadata": {
        "kernelspec": {
         "language": "python"
        }
       }
      }
    rain.py: |
      def top(days):
          return max(days)
  verdict: drift
  findings:
    - [incomplete, a.ipynb, null, 'the file was not analysed: it is not valid JSON: see line 1']

- id: another-kernel
  why: It is not Python.
  base:
    rain.py: |
      def peak(days):
          return max(days)
  head:
    a.ipynb: |
      {
       "cells": [
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "x <- c(1, 2) %>% sum"
         ]
        }
       ],
       "metadata": {
        "kernelspec": {
         "language": "R"
        }
       }
      }
  verdict: held

- id: installs-its-own
  why: The notebook installs what it imports.
  base:
    requirements.txt: |
      requests
  head:
    a.ipynb: |
      {
       "cells": [
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "%pip install seaborn"
         ]
        },
        {
         "cell_type": "code",
         "outputs": [],
         "source": [
          "import seaborn"
         ]
        }
       ],
       "metadata": {
        "kernelspec": {
         "language": "python"
        }
       }
      }
  verdict: held
