/* global Chart, document, getComputedStyle, matchMedia */
// Runs in the page. Each canvas carries its own series, in US dollars.

function draw(canvas) {
  const { type, labels, values } = JSON.parse(canvas.dataset.series);
  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const dollars = (value) =>
    value.toLocaleString('en-US', {
      style: 'currency',
      currency: 'USD',
      minimumFractionDigits: 0,
      maximumFractionDigits: Math.abs(value) < 1 ? 4 : 2,
    });
  const ink = colour(values.at(-1) < 0 ? '--loss' : '--accent');
  const money = {
    beginAtZero: true,
    grid: { color: colour('--line') },
    ticks: { color: colour('--faint'), callback: dollars, maxTicksLimit: 6, maxRotation: 0 },
  };
  const names = {
    grid: { display: false },
    ticks: { color: colour('--faint'), maxTicksLimit: 6, maxRotation: 0, autoSkipPadding: 12 },
  };
  const isBar = type === 'bar';

  Chart.getChart(canvas)?.destroy();
  new Chart(canvas, {
    type,
    data: {
      labels,
      datasets: [
        { data: values, backgroundColor: ink, borderColor: ink, pointRadius: values.length > 20 ? 0 : 3 },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: isBar ? 'y' : 'x',
      interaction: { intersect: false, mode: 'index', axis: isBar ? 'y' : 'x' },
      scales: isBar ? { x: money, y: names } : { x: names, y: money },
      plugins: { legend: { display: false }, tooltip: { callbacks: { label: ({ raw }) => dollars(raw) } } },
    },
  });
}

const drawAll = () => document.querySelectorAll('canvas').forEach(draw);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawAll);
drawAll();
