@param shaderstat.reports.html.GpuSection gpu
<div class="card shaders" data-explains="${gpu.canBeExplained() ? "yes" : "no"}">
  <div class="controls">
    <input type="search" name="q" placeholder="Filter by name" aria-label="Filter shaders by name">
    <select name="app" aria-label="App"><option value="">All apps</option></select>
    <select name="stage" aria-label="Stage"><option value="">All stages</option></select>
    <select name="show" aria-label="Which shaders to list">
      <option value="">All affected</option>
      <option value="worse">Hurt</option>
      <option value="better">Helped</option>
    </select>
    <span class="muted" role="status"></span>
    <button type="button" data-step="-1">Previous</button>
    <button type="button" data-step="1">Next</button>
  </div>
  <div class="scroll" tabindex="0">
    <table>
      <thead><tr>
        <th scope="col"><button type="button">Shader</button></th>
        <th scope="col" class="figure"><button type="button">Before</button></th>
        <th scope="col" class="figure"><button type="button">After</button></th>
        <th scope="col" class="figure"><button type="button">Delta</button></th>
        <th scope="col" class="figure"><button type="button">Change</button></th>
        <th scope="col">Also changed</th>
      </tr></thead>
      <tbody></tbody>
    </table>
  </div>
  <%-- Base64 needs no escaping. --%>
  <template>$unsafe{gpu.shaders()}</template>
</div>
