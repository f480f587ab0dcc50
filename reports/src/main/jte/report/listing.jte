@import shaderstat.reports.number.Figures
@param String title
@param java.util.List<String> lines
@param int most = Integer.MAX_VALUE
<div class="listing" tabindex="0" role="group" aria-label="${title}"><div>
  @for(String line : lines.subList(0, Math.min(most, lines.size())))
    <code class="${line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : line.startsWith("@") ? "hunk" : null}">${line}</code>
  @endfor
</div></div>
@if(lines.size() > most)
  <p class="note">${Figures.count(lines.size() - most, "more line")} left out: <code>shaderstat explain</code> prints them all.</p>
@endif
